// A click on a notebook saves it. From file:// a browser ignores `download` and shows the JSON, and
// it forbids fetching the file, so there the text comes from a script that launch.py writes.

/** @param {HTMLAnchorElement} link */
function saveFromScript(link) {
  const script = document.createElement("script");
  script.src = link.href.replace(/[^/]+\/[^/]+$/, "_static/$&.js");
  script.onload = () => {
    const file = new Blob([script.dataset.text ?? ""], { type: "application/x-ipynb+json" });
    const copy = document.createElement("a");
    copy.href = URL.createObjectURL(file);
    copy.download = link.download;
    copy.click();
    script.remove();
  };
  document.head.append(script);
}

export function offerDownloads() {
  for (const link of document.querySelectorAll("a")) {
    if (link.origin !== location.origin || !link.pathname.endsWith(".ipynb")) continue;
    link.download = link.pathname.replace(/.*\//, "");
    if (location.protocol !== "file:") continue;
    link.addEventListener("click", (event) => {
      event.preventDefault();
      saveFromScript(link);
    });
  }
}
