// Says why, if the page cannot load. It is no module, so that it also runs where modules do not.

function showLoadingFailure(reason) {
  const byId = (id) => document.getElementById(id);
  if (document.readyState === "loading") return addEventListener("DOMContentLoaded", () => showLoadingFailure(reason));
  byId("loading").hidden = false;
  byId("loading-going").hidden = true;
  byId("loading-failed").hidden = false;
  byId("loading-reason").textContent = reason;
  byId("loading-again").onclick = () => location.reload();
}

function explainError(event) {
  if (location.protocol === "file:") {
    showLoadingFailure("A browser will not run it from a folder. Put the folder on a web host, and open its address.");
  } else if (event.target instanceof HTMLScriptElement) {
    showLoadingFailure("One of its scripts did not arrive. Check the connection, and that the whole folder is on the host.");
  } else if (event.message && document.querySelector("main[inert]")) {
    showLoadingFailure(`It needs a browser from mid-2024 or later. This one said: ${event.message}`);
  }
}

addEventListener("error", explainError, true);
