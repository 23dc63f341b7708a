// What the gateway sends as text. The shapes mirror Sight and Standing in core.

export interface Standing {
  type: "Standing";
  control: "agent" | "waiting" | "you" | "other" | "interrupted";
  instructions: string;
  mayControl: boolean;
  timeLeft: number;
  idleTimeout: number;
  ticket: string | null;
}

export interface Tabs {
  type: "Tabs";
  tabs: { id: string; origin: string; title: string }[];
  front: string;
  scripted: boolean;
}

export interface Option {
  label: string;
  selected: boolean;
  disabled: boolean;
}

export interface Field {
  id: string;
  origin: string;
  label: string;
  type: string;
  autocomplete: string;
  inputMode: string;
  value: string;
  secret: boolean;
  options: Option[];
  box: { x: number; y: number; width: number; height: number };
}

export type Prompt =
  | { type: "NoPrompt" }
  | { type: "Dialog"; id: string; kind: string; message: string; defaultText: string }
  | { type: "Choice"; id: string; label: string; options: Option[] }
  | { type: "FileChooser"; id: string; multiple: boolean; accept: string };

export type Outcome = "done" | "declined" | "expired" | "abandoned" | "cancelled";

export type Refusal =
  "unknown" | "passcode_needed" | "passcode_wrong" | "locked" | "full" | "unavailable";

export type Message =
  | Standing
  | Tabs
  | Prompt
  | { type: "Form"; fields: Field[] }
  | { type: "Notice"; text: string }
  | { type: "Desktop"; bot: string; withheld: boolean }
  | { type: "Embed"; url: string }
  | { type: "ScreenTicket"; ticket: string }
  | { type: "Pulse" }
  | { type: "Beat" }
  | { type: "Finished"; outcome: Outcome; pageKept: boolean }
  | { type: "Refused"; reason: Refusal };

/** Sends the holder's input. */
export type Send = (message: object) => void;
