// The replies that only the dashboard reads; see director-protocol(7).

type ConfigProblem = { file: string; line: number; key: string; message: string };

/** A game's token gets only the worlds. */
interface Status {
  worlds: { id: string }[];
  problems?: string[];
  config?: { name: string; errors: ConfigProblem[]; warnings: ConfigProblem[] };
}

interface Consideration {
  option: string;
  key: string;
  input: string;
  name?: string;
  equals?: string;
  value: number;
  rank: number;
  weight: number;
}

interface Verdict {
  time: number;
  first_time: number;
  spawner: string;
  group: string;
  subject: string;
  encounter?: string;
  granted: boolean;
  key: string;
  message: string;
  threat_asked: number;
  threat_given: number;
  considerations?: Consideration[];
}

interface Override {
  action: string;
  player?: string;
  spawner?: string;
  phase?: string;
  track?: string;
  name?: string;
  value?: number;
  left_s?: number;
}

interface Npc extends Located {
  id: string;
  archetype: string;
  state: string;
  stance: string;
  faction?: string;
  busy: boolean;
  pending: boolean;
  spawner?: string;
}

interface Item extends Located {
  name: string;
  pending: boolean;
  player?: string;
}

interface Scene {
  time: number;
  players: (Located & {
    id: string;
    group: string;
    state: string;
    phase: string;
    notoriety: number;
    tracks: { name: string; level: number }[];
  })[];
  npcs: Npc[];
  items?: Item[];
  turf: { region: string; owner: string }[];
  overrides: Override[];
  warnings: { message: string }[];
  verdicts: Verdict[];
  samples: (Sample & { player: string })[];
}
