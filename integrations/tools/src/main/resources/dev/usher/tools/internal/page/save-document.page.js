// Downloads the document that the browser shows in a viewer of its own, such as a PDF.
() => Object.assign(document.createElement("a"), { href: location.href, download: "" }).click();
