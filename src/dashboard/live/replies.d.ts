// The replies that only the dashboard reads; see director-protocol(7).

type ConfigProblem = { file: string; line: number; key: string; message: string };

type WorldSummary = { id: string; since_frame_s?: number };

/** A game's token gets only the worlds. */
interface Status {
  worlds: WorldSummary[];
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
  spawned: number;
  recruited: number;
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
  story?: Story;
  cancels?: string;
  duration_s?: number;
  left_s?: number;
  begun?: boolean;
}

/** A position in the story, and the value there. */
type Point = [number, number];

interface Story {
  follows: string;
  peaks: Point[];
  rests_s: Point[];
  repeats: boolean;
}

interface StoryInForce {
  story: Story;
  key: string;
  revision: number;
  file?: string;
  cannot_save?: string;
}

interface PreviewedPlayer {
  skill: string;
  fidelity: number;
  missing: number;
  fights: { position: number; wanted: number; peak: number; outcome: string }[];
}

interface Preview {
  from: number;
  to: number;
  length_s: number;
  games: number;
  players: PreviewedPlayer[];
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
  id: string;
  name: string;
  pending: boolean;
  player?: string;
}

interface Scene {
  epoch: string;
  frames: number;
  difficulty: number;
  groups: { id: string; story_position: number }[];
  waiting: Override[];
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
