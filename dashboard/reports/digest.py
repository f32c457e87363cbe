"""A digest as an email. It holds counts and links alone: even a book's name can be a client's."""

from collections import Counter
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid

from dashboard.links import link
from pipeline.core import formats
from pipeline.services.casework.digests import Digest
from pipeline.views.news import Topic
from pipeline.views.worklist import CONTACT

LONGEST_LINE = 998  # That mail allows. Under a lower limit, links would be encoded and broken across lines.
# What follows the count of clients, and the page that lists them.
LINES: dict[Topic, tuple[str, str, dict[str, str]]] = {
    Topic.NEW: ("a new concern", "/worklist", {"show": "new"}),
    Topic.GROWING: ("a concern that is worse, and still has no case", "/worklist", {"show": "new"}),
    Topic.WORSE: ("a concern that is worse since it was last dealt with", "/worklist", {"show": "worse"}),
    Topic.REOPENED: ("a concern that is back after its case was closed", "/worklist", {"show": "reopened"}),
    Topic.ESCALATED: ("an escalated case", "/cases", {"queue": "escalated"}),
    Topic.OVERDUE: ("an overdue case", "/cases", {"queue": "overdue"}),
    Topic.CONTACT: ("a new reason to get in touch", "/worklist", {"list": CONTACT}),
}


def digest_message(digest: Digest, sender: str, site: str) -> EmailMessage:
    counts = Counter(topic for topic, _ in {(each.topic, each.client) for each in digest.news})
    paragraphs = [
        f"{formats.count(counts[topic], 'client')} with {words}\n"
        f"{site.rstrip('/')}{link(path, book=digest.book.id, **filters)}"
        for topic, (words, path, filters) in LINES.items()
        if counts[topic]
    ]
    clients = formats.count(len({each.client for each in digest.news}), "client")
    message = EmailMessage(SMTP.clone(max_line_length=LONGEST_LINE))
    message["From"], message["To"] = sender, digest.user.email
    message["Subject"] = f"ClientLens: {clients} to look at"
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain=sender.rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"  # So that nobody's out-of-office answers it.
    ending = "Sign in to see who they are. Those pages also list anything still waiting from before."
    message.set_content("\n\n".join(["Since your last digest:", *paragraphs, ending]))
    return message
