"""Send a table to the browser as a file."""

import re
from codecs import BOM_UTF8
from tempfile import TemporaryFile

from flask import Response, send_file

from dashboard.reports.spreadsheets import Sheet, write_csv, write_excel
from pipeline.services.opening import get_store


def download(sheet: Sheet, name: str, extension: str) -> Response:
    scratch = get_store().home
    file = TemporaryFile(dir=scratch)  # noqa: SIM115  (closed when the response has been sent)
    if extension == "xlsx":
        write_excel(sheet, file, scratch)
    else:
        file.write(BOM_UTF8)  # Without it, Excel garbles accents.
        write_csv(sheet, file)
    file.seek(0)
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))
    return send_file(file, as_attachment=True, download_name=f"{stem}.{extension}")
