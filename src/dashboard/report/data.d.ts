// The data that `directorctl report` puts in the page.

type Tally = Record<WindowKind, number> & {
  score?: number;
  windows: number;
  deaths: number;
  played_s: number;
  fidelity?: number;
  fights: Record<Exclude<Fight['outcome'], 'unfinished'>, number>;
};

interface Moment extends Located {
  play: number;
  player: string;
  time: number;
  from: number;
  to: number;
  kind: string;
  title: string;
  load: number;
  encounters: string[];
  causes: { text: string; key: string }[];
}

type PartyFight = Fight & { players: string[] };
type PlayedBy = {
  id: string;
  score: Tally;
  windows: PacingWindow[];
  stride: number;
  samples: Sample[];
};

interface Play {
  world: string;
  source: string;
  began: string;
  duration_s: number;
  releases: { release: string; from: number }[];
  levels: number;
  highest_load: number;
  setup: Setup;
  earlier_setups: { until: number; setup: Setup }[];
  fights: PartyFight[];
  score: Tally;
  players: PlayedBy[];
  encounters: Encounter[];
  marks: Mark[];
  supplies: Record<'placed' | 'picked_up' | 'removed' | 'failed', number>;
}

interface PacingReport {
  generated: string;
  version: string;
  score: Tally;
  moments: Moment[];
  plays: Play[];
  /** Before and after. */
  pair: [number, number];
  /** The flags of the command that leave something out. */
  selection: Record<string, string>;
  /** By digest, in URL-safe base64. */
  meshes: Record<string, string | null>;
}

/** What the designer has picked, and so what the curves, the map and the explanation show. */
interface Picked {
  play: number;
  player: string;
  title: string;
  time: number;
  span: Span;
  pos?: Position;
  causes: Moment['causes'];
  encounters: string[];
  moment?: Moment;
}
