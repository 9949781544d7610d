// Lets a test run scripts in a browser that Playwright cannot drive. Each arrives as a module, which the page's
// security policy allows, and none counts as a gesture.
const load = Math.random().toString(36).slice(2);
for (let count = 0; ; count++) {
  const { default: run } = await import(`/remote/${load}-${count}.js`);
  const answer = await run().then(
    (value) => ({ value }),
    (error) => ({ error: String(error) }),
  );
  await fetch("/remote/", { method: "POST", body: JSON.stringify(answer) });
}
