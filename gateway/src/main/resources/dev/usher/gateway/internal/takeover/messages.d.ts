// What the gateway sends as text. The shapes mirror Sight and Standing in core.

export interface Standing {
  type: "Standing";
  control: "agent" | "waiting" | "you" | "other" | "interrupted";
  instructions: string;
  mayControl: boolean;
  timeLeft: number;
  idleTimeout: number;
  ticket: string | null;
  keepsLogin?: string;
}

export interface Tabs {
  type: "Tabs";
  tabs: { id: string; origin: string; title: string }[];
  front: string;
  scripted: boolean;
  navigation: {
    scene: string;
    canGoBack: boolean;
    canGoForward: boolean;
    loading: boolean;
    failure: string;
  };
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** What put a button down in the picture. */
export type Press = "mouse" | "tap" | "drag";

export interface Option {
  label: string;
  group: string;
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
  group: { id: string; label: string };
  limits: { length: number; min: string; max: string; step: string };
  box: Box;
}

export interface Form {
  type: "Form";
  fields: Field[];
  grips: { box: Box; anyWay: boolean }[];
  wide: boolean;
}

export type Prompt =
  | { type: "NoPrompt" }
  | { type: "Dialog"; id: string; kind: string; message: string; defaultText: string }
  | { type: "Choice"; id: string; label: string; options: Option[] }
  | { type: "Picker"; id: string; field: Field }
  | { type: "Resend"; id: string }
  | { type: "SignIn"; id: string; origin: string; refused: boolean }
  | { type: "FileChooser"; id: string; multiple: boolean; accept: string };

export type Outcome = "done" | "declined" | "expired" | "abandoned" | "cancelled";

export type Refusal =
  "unknown" | "passcode_needed" | "passcode_wrong" | "locked" | "closed" | "full" | "unavailable";

export interface Question {
  type: "Question";
  id: string;
  origin: string;
  username: string;
  wantsCode: boolean;
  note: string;
  number: string;
  refused: boolean;
  answered: boolean;
}

export type Message =
  | Question
  | Standing
  | Tabs
  | Prompt
  | Form
  | { type: "Copied"; text: string }
  | { type: "Receipt"; serial: number }
  | { type: "Notice"; text: string }
  | { type: "Desktop"; bot: string; withheld: boolean }
  | { type: "Embed"; url: string }
  | { type: "ScreenTicket"; ticket: string }
  | { type: "Moved"; url: string }
  | { type: "Pulse" }
  | { type: "Beat" }
  | { type: "Finished"; outcome: Outcome; pageKept: boolean }
  | { type: "Refused"; reason: Refusal };

/** Sends the holder's input, and resolves to whether the gateway has it. */
export type Send = (message: object) => Promise<boolean>;
