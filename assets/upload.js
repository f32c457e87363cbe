// Send files straight to the server. Dash's own upload holds a file in memory several times over.

(() => {
  const setProps = (id, props) => document.getElementById(id) && window.dash_clientside.set_props(id, props);
  const zone = () => document.getElementById("drop-zone");
  let queue = Promise.resolve();

  function complain(message) {
    const toast = { action: "show", id: crypto.getRandomValues(new Uint32Array(1)).join(), message, color: "red" };
    window.dash_clientside.set_props("toasts", { sendNotifications: [{ ...toast, autoClose: 15000 }] });
  }

  function send(file, { book, limit, limitWords }) {
    const name = document.documentElement.classList.contains("presenting") ? "The file" : file.name;
    if (file.size > Number(limit)) return complain(`${name} is over the limit of ${limitWords}. Split it.`);
    setProps("upload-text", { children: `${name} is being sent` });
    setProps("upload-progress", { value: 0 });
    setProps("upload-bar", { hidden: false });
    return new Promise((done) => {
      const request = new XMLHttpRequest(); // Unlike fetch, it reports progress.
      request.open("POST", `/upload?book=${book}`);
      request.setRequestHeader("Content-Type", "application/octet-stream");
      request.setRequestHeader("X-File-Name", encodeURIComponent(file.name));
      request.upload.onprogress = ({ loaded, total }) => setProps("upload-progress", { value: (100 * loaded) / total });
      request.onloadend = () => {
        if (request.status !== 200) complain(`${name} was not sent. ${request.responseText || "Try again."}`);
        else if (JSON.parse(request.responseText).open) {
          window.dash_clientside.clientlens.navigate({ href: JSON.parse(request.responseText).open, once: Date.now() });
        }
        setProps("upload-bar", { hidden: true });
        done();
      };
      request.send(file);
    });
  }

  function sendAll(files) {
    const target = { ...zone().dataset };
    for (const file of files) queue = queue.then(() => send(file, target));
    // Once for them all, since they are previewed together.
    queue = queue.then(() => window.dash_clientside.set_props("files-changed", { data: Date.now() }));
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#drop-zone")) document.getElementById("file-picker").click();
  });
  document.addEventListener("change", ({ target }) => {
    if (target.id !== "file-picker" || !zone()) return;
    sendAll([...target.files]);
    target.value = "";
  });
  // The whole page takes a drop, since a near miss would make the browser open the file instead.
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!zone()) return;
      event.preventDefault();
      zone().classList.toggle("over", name === "dragover");
      if (name === "drop") sendAll([...event.dataTransfer.files]);
    });
  }
})();
