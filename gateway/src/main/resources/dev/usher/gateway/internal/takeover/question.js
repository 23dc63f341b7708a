import { byId, setText } from "./dom.js";

/** @import { Outcome, Question, Standing } from "./messages" */

/** @type {Partial<Record<Outcome, [string, string]>>} */
const ENDINGS = {
  done: ["The site accepted it", "The login has gone on. You can close this page."],
  cancelled: ["The login did not go on", "There is nothing more to do here."],
};

/** The small page on which a person gives a login's code, or is told what to approve. */
export class QuestionCard {
  /** @type {Question | null} */
  #question = null;
  /** @type {Standing | null} */
  #standing = null;
  /** @type {object | null} What waits for this page to hold the lease. */
  #pending = null;
  #connected = false;
  #field = /** @type {HTMLInputElement} */ (byId("code"));
  #send;

  /** @param {(message: any) => unknown} send */
  constructor(send) {
    this.#send = send;
    byId("question").onsubmit = (event) => {
      event.preventDefault();
      this.#act({ type: "answer", id: this.#question?.id, accept: true, text: this.#field.value });
    };
    byId("question-decline").onclick = () => this.#act({ type: "decline" });
  }

  get present() {
    return this.#question !== null;
  }

  /** @param {Question} question */
  show(question) {
    const isNew = question.id !== this.#question?.id;
    this.#question = question;
    if (isNew || question.answered) this.#field.value = "";
    this.#render();
    if (isNew) (question.wantsCode ? this.#field : byId("door-title")).focus();
  }

  /**
   * @param {Standing} standing
   * @param {boolean} connected
   */
  update(standing, connected) {
    this.#standing = standing;
    this.#connected = connected;
    if (this.#pending && connected && standing.control === "you") {
      this.#send(this.#pending);
      this.#pending = null;
    }
    this.#render();
  }

  /** @param {Outcome} outcome */
  finish(outcome) {
    const words = this.present && ENDINGS[outcome];
    if (words) {
      setText("door-title", words[0]);
      setText("door-text", words[1]);
    }
  }

  /** @param {object} message */
  #act(message) {
    if (this.#standing?.control === "you") {
      this.#send(message);
    } else {
      this.#pending = message;
      this.#send({ type: "takeOver" });
    }
  }

  #render() {
    if (!this.#question) return;
    const { origin, username, wantsCode, note, number, refused, answered } = this.#question;
    const usable = this.#connected && this.#standing?.mayControl === true;
    byId("room").hidden = byId("passcode-form").hidden = true;
    byId("door").hidden = byId("question").hidden = false;
    setText("door-title", wantsCode ? "Enter the code" : "Approve the login");
    setText("door-text", `Your agent is logging in as ${username} on`);
    setText("question-site", origin);
    setText("question-note", note && `The site says: “${note}”`);
    setText("question-number", number);
    byId("question-entry").hidden = byId("question-send").hidden = !wantsCode;
    this.#field.disabled = !wantsCode || answered;
    byId("question-send").toggleAttribute("disabled", answered || !usable);
    byId("question-decline").toggleAttribute("disabled", answered || !usable);
    /** @type {[boolean, string][]} */
    const states = [
      [!this.#connected, "The connection was lost. Trying again…"],
      [answered, "Waiting for the site…"],
      [refused, "The site did not accept that code. Check it, and try again."],
      [!wantsCode, "Approve it on your device. This page will say when the site has gone on."],
    ];
    setText("question-state", states.find(([holds]) => holds)?.[1] ?? "");
    byId("question-state").classList.toggle("caution", refused && !answered);
  }
}
