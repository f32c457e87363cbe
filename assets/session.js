// When a session has ended, Dash's requests fail and clicks seem to do nothing. Reloading leads to the sign-in page.

(() => {
  const original = window.fetch;
  window.fetch = async (...request) => {
    const response = await original(...request);
    if (response.status !== 401) return response;
    window.location.reload();
    return new Promise(() => {});
  };
})();
