// What the daemon and `directorctl report` give the pages; see director-telemetry(7).

type Position = { x: number; y: number; z: number };
/** From and to, in game seconds. */
type Span = [number, number];
type Located = { pos: Position; area?: string; place?: string };

interface Region {
  name: string;
  tags: string[];
  center?: Position;
  radius?: number;
  polygon?: Position[];
  owner?: string;
}

interface Setup {
  epoch?: string;
  play?: string;
  config: string;
  up_axis: string;
  units_per_meter: number;
  spawners: string[];
  resources: { name: string; kind: string; max?: number }[];
  phases: { name: string; target_intensity: number; rest: boolean; fighting?: boolean }[];
  encounters: string[];
  notoriety_levels: number;
  /** Records of release 0.1.0 lack this. */
  tracks?: { name: string; levels: number }[];
  mesh?: { digest: string; polygons: number; islands: number };
  regions: Region[];
  sites: { name: string; pos: Position; radius: number; key: string }[];
  roads: { from: Position; to: Position }[];
}

interface Sample extends Located {
  time: number;
  phase: string;
  rest?: boolean;
  intensity: number;
  target_intensity: number;
  tension: number;
  threat: number;
  threat_by: Record<string, number>;
  resources: Record<string, number>;
  load: number;
  budget?: number;
  notoriety?: number;
  tracks?: Record<string, number>;
  state?: string;
}

interface Encounter extends Located {
  id: string;
  spawner: string;
  role: string;
  subject: string;
  key: string;
  why: string;
  players: string[];
  began: number;
  duration_s: number;
  phase: string;
  fitting_threat: number;
  paced: boolean;
  defenses: number;
  threat: number;
  archetypes: Record<string, number>;
  npcs: number;
  killed: number;
  spent: Record<string, number>;
  peak_load: number;
  deaths: number;
  outcome: string;
  peak_intensity: number;
  /** Records of release 0.1.0 lack these. */
  target_intensity?: number;
  peak_threat?: number;
  reinforcements?: number;
  by_turns?: boolean;
  strength?: number;
  scaled?: boolean;
  scales_key?: string;
  track?: string;
  allied_threat?: number;
  lost?: number;
  lost_to?: Record<string, number>;
  by_player?: {
    player: string;
    spent: Record<string, number>;
    peak_load: number;
    deaths: number;
  }[];
}

interface Fight {
  id: string;
  began: number;
  duration_s: number;
  target_intensity: number;
  peak_intensity: number;
  outcome: 'on_target' | 'over' | 'under' | 'fatal' | 'missing' | 'unfinished';
}

interface Mark extends Partial<Located> {
  time: number;
  kind: string;
  player: string;
  label: string;
  encounter: string;
  item?: string;
  enemy?: string;
  name?: string;
  owner?: string;
}

type WindowKind = 'well_paced' | 'flood' | 'trickle' | 'relentless';
type PacingWindow = { from: number; to: number; kind: WindowKind };
