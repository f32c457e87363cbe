// Watch the connection to the server: say when it is lost, carry on when it returns, and leave when signed out.

(() => {
  const CHECK_EVERY = 5000;
  const CHECK_WHILE_LOST = 1000;
  const PROXY_GOT_NO_ANSWER = [502, 503, 504];
  const original = window.fetch;
  const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
  const isAlive = () =>
    original("/alive", { signal: AbortSignal.timeout(15000) }).then(({ ok }) => ok, () => false);

  async function waitForServer() {
    if ((await isAlive()) || (await isAlive())) return false; // Leaving a page also fails one request.
    const notice = document.getElementById("server-lost");
    notice.hidden = false;
    do await sleep(CHECK_WHILE_LOST);
    while (!(await isAlive()));
    notice.hidden = true;
    if (document.getElementById("job-bar")) window.dash_clientside.set_props("jobs-changed", { data: Date.now() });
    return true;
  }

  // Resolves once the server answers, to whether it had been lost. All who ask share one check.
  let checking = null;
  const check = () => (checking ??= waitForServer().finally(() => (checking = null)));
  setInterval(() => document.hidden || check(), CHECK_EVERY);

  // Signing out gets other requests refused. Reloading for those would leave this address to the next person.
  let isSigningOut = false;
  document.addEventListener("submit", ({ target }) => (isSigningOut ||= target.matches('[action="/sign-out"]')));

  // Dash gives up on a failed request in silence. Sending it again loses nothing typed, and writes are safe to repeat.
  window.fetch = async (...request) => {
    for (let tries = 1; ; tries++) {
      const answer = await original(...request).catch((error) => error);
      if (answer.status === 401) {
        if (!isSigningOut) window.location.reload(); // That leads to the sign-in page.
        return new Promise(() => {});
      }
      const isCutOff = answer instanceof TypeError;
      if (isCutOff || PROXY_GOT_NO_ANSWER.includes(answer.status)) {
        if ((await check()) || (isCutOff && tries === 1)) continue;
      }
      if (answer instanceof Response) return answer;
      throw answer;
    }
  };
})();
