export type State = "agent" | "waiting" | "human" | "interrupted" | "stopped";

/** A session or a desktop. Times are milliseconds since 1970, on the store's clock. */
export interface Surface {
  key: string;
  id: string;
  desktop: boolean;
  state: State;
  worker: string;
  since: number;
  account?: string;
  owner?: string;
  site?: string;
  handoff?: string;
  brief?: string;
  expiresAt?: number;
}

/** A request for a login that waits in the person's own Chrome. */
export interface Share {
  key: string;
  origins: string[];
  expiresAt: number;
}

/** One that an earlier release stored has no site, env or user. */
export interface Login {
  key: string;
  remembered: boolean;
  expiresAt: number;
  site?: string;
  env?: string;
  user?: string;
  caller?: string;
}

export interface Overview {
  tenant: string;
  now: number;
  surfaces: Surface[];
  shares: Share[];
  logins: Login[];
}
