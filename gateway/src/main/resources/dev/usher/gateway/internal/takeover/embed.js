import { byId, make } from "./dom.js";

/** @import { Send } from "./messages" */

/** A cloud provider's own live view, laid over the picture while this viewer has control. */
export class Embed {
  #url = "";
  #wanted = true;
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  #link = make("a", { target: "_blank", rel: "noopener noreferrer" }, "Open in a new tab");
  #toggle = make("button", {});
  #bar;

  /** @param {Send} send */
  constructor(send) {
    // Input in the provider's view never passes the gateway, so the person looks idle there.
    const stay = make("button", {}, "More time");
    stay.onclick = () => send({ type: "wheel", x: 0, y: 0, deltaX: 0, deltaY: 0 });
    this.#toggle.onclick = () => {
      this.#wanted = !this.#wanted;
      this.#render();
    };
    this.#bar = make("div", { id: "embed-bar" }, this.#link, this.#toggle, stay);
  }

  /** @param {string} url */
  show(url) {
    if (url !== this.#url) {
      this.clear();
      this.#url = url.startsWith("https://") ? url : "";
      this.#render();
    }
  }

  /** Leaves the URL nowhere in the document. */
  clear() {
    this.#url = "";
    this.#render();
  }

  #render() {
    const framed = this.#url !== "" && this.#wanted;
    byId("room").toggleAttribute("data-embed", framed);
    this.#link.href = this.#url;
    this.#toggle.textContent = framed ? "Usher's view" : "Provider's view";
    if (this.#url) byId("stage").before(this.#bar);
    else this.#bar.remove();

    this.#frame?.remove();
    this.#frame = null;
    if (framed) {
      this.#frame = make("iframe", {
        id: "embed",
        title: "The provider's live view of the browser",
        // It may not navigate this page, or open others.
        sandbox: "allow-scripts allow-same-origin allow-forms",
        src: this.#url,
      });
      byId("picture").after(this.#frame);
    }
  }
}
