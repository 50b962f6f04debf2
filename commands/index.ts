import type { Command } from "../src/interaction/command.ts";
import { act } from "./act.ts";
import { attack } from "./attack.ts";
import { away } from "./away.ts";
import { character } from "./character.ts";
import { done } from "./done.ts";
import { game } from "./game.ts";
import { gm } from "./gm.ts";
import { helpFor } from "./help.ts";
import { inbox } from "./inbox.ts";
import { league } from "./league.ts";
import { map } from "./map.ts";
import { move } from "./move.ts";
import { notes } from "./notes.ts";
import { odds } from "./odds.ts";
import { orders } from "./orders.ts";
import { pass } from "./pass.ts";
import { privacy } from "./privacy.ts";
import { react } from "./react.ts";
import { roll } from "./roll.ts";
import { save } from "./save.ts";
import { say } from "./say.ts";
import { scene } from "./scene.ts";
import { spar } from "./spar.ts";
import { team } from "./team.ts";
import { turn } from "./turn.ts";
import { use } from "./use.ts";

const OTHERS = [
  roll,
  odds,
  spar,
  game,
  character,
  team,
  league,
  scene,
  turn,
  map,
  move,
  attack,
  act,
  use,
  save,
  react,
  pass,
  done,
  say,
  notes,
  orders,
  away,
  inbox,
  privacy,
  gm,
];

export const COMMANDS: readonly Command[] = [helpFor(OTHERS), ...OTHERS];
