/** A room as one guest sees it. */

export interface Player {
  seat: number;
  name: string;
  is_connected: boolean;
  is_to_move: boolean;
  clock_ms?: number;
  is_clock_running: boolean;
  progress?: number;
  note: string;
}

export interface Choice {
  method: string;
  label: string;
  question?: string;
  is_urgent: boolean;
}

export interface Standing {
  game: string;
  is_race: boolean;
  phase: "waiting" | "counting" | "playing" | "over";
  round: number;
  seat: number | null;
  may_play: boolean;
  players: Player[];
  watchers: number;
  terms: string;
  notice: string;
  choices: Choice[];
  has_record: boolean;
  race_ms?: number;
}
