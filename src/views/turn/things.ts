import { isMissed, progressOf, sidesAfter } from "../../rules/play/goals/goals.ts";
import { kindOf } from "../../rules/play/goals/kinds.ts";
import { goalTask, whoseText } from "../../rules/play/goals/words.ts";
import { thingText } from "../../rules/play/things/editing.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { NO_SIDE, sceneOf } from "../../rules/state/pieces.ts";
import { thingsOf } from "../../rules/state/places.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { lookOf, type SceneGoal } from "../../rules/state/things.ts";
import { listed } from "../../rules/text/refusal.ts";
import { sideMark } from "../map/sides.ts";
import type { ThingMark } from "../map/things.ts";
import { plain, subtext } from "../message/markdown.ts";

/** The things that a card with no map names. */
const THINGS_LISTED = 6;

export function thingMarks(game: Seen): ThingMark[] {
  const { scale } = rulesOf(game);
  return (game.scene?.things ?? []).map((thing) => ({
    name: thing.name,
    look: lookOf(thing),
    cells: thing.cells,
    about: thingText(game, scale, thing),
  }));
}

function scoreText(game: Seen, goal: SceneGoal, sides: readonly number[]): string {
  const remark = kindOf(goal).remark?.(game, goal);
  if (remark !== undefined) return remark && ` (${plain(remark)})`;
  const scores = sides.map((side) => ({ side, ...progressOf(game, goal, side) }));
  const [first, second] = scores;
  if (!first) return "";
  const names = sceneOf(game).sides;
  return second
    ? ` (${scores.map(({ side, has }) => `${sideMark(side)} ${plain(names[side] ?? "")} ${has}`).join(", ")})`
    : ` (${first.has}/${first.needs})`;
}

/** “The heroes must fell Zoya, or hold Plaza for 3 points”, for each side that has a goal. */
function goalsBySide(game: Seen): string[] {
  const { goals, sides: names } = sceneOf(game);
  const tasks = new Map<string, string[]>();
  for (const goal of goals.filter((each) => !isMissed(game, each))) {
    // Until the scene begins, its sides are not settled.
    const sides = game.draft ? [] : sidesAfter(game, goal);
    const [only, other] = sides.map((side) => names[side]);
    const whose = (goal.whose !== null && !other && only) || whoseText(game, goal);
    const lead = whose ? `${plain(whose)} must` : "To win,";
    const task = goalTask(game, goal, other ? NO_SIDE : (sides[0] ?? NO_SIDE));
    tasks.set(lead, [...(tasks.get(lead) ?? []), plain(task) + scoreText(game, goal, sides)]);
  }
  return [...tasks].map(([lead, each]) => `${lead} ${each.join(", or ")}`);
}

/** Every goal and its score, in one line; and with no map to show them, the things in another. */
export function scenarioLines(game: Seen): string[] {
  const { scale } = rulesOf(game);
  const goals = goalsBySide(game);
  // The things that somebody is making for come first, so that a long list never loses them.
  const sought = new Set(sceneOf(game).pieces.map(({ heading }) => heading?.thing));
  const things = game.field
    ? []
    : thingsOf(game)
        .sort((a, b) => Number(sought.has(b.id)) - Number(sought.has(a.id)))
        .map((thing) => `${plain(thing.name)} (${plain(thingText(game, scale, thing))})`);
  return [
    ...(goals.length > 0 ? [`🎯 ${goals.join(" · ")}`] : []),
    ...(things.length > 0 ? [subtext(listed(things, "and", THINGS_LISTED))] : []),
  ];
}
