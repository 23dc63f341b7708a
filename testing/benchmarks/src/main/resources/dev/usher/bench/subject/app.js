// Asks the server whose token it holds, and shows the answer after `?settle=` milliseconds. From
// then on the page is still, except that each key press redraws it.
(async () => {
  const answer = await fetch("/me", {
    headers: { Authorization: localStorage.getItem("token") ?? "" },
  });
  const heading = document.createElement("h1");
  heading.id = answer.ok ? "user" : "login";
  heading.textContent = await answer.text();
  const settle = Number(new URLSearchParams(location.search).get("settle"));
  setTimeout(() => document.body.append(heading), settle);

  const presses = document.body.appendChild(document.createElement("p"));
  addEventListener("keydown", () => {
    presses.textContent = String(Number(presses.textContent) + 1);
  });
})();
