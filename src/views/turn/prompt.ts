import { ComponentType } from "discord.js";
import { abandonedFoes, abandonedTeams, askedToPause, isVacant, seatNumbered } from "../../records/seats.ts";
import type { SeenTable } from "../../records/table.ts";
import { USUAL_LIMIT } from "../../rules/adventures/opening.ts";
import { roundLimitOf } from "../../rules/play/scene/endings.ts";
import { ownerOf } from "../../rules/state/lookup.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { callForGm } from "../../table/core/without-gm.ts";
import { BUTTONS_A_ROW, buttonOf, buttonRows, type Control } from "../message/controls.ts";
import { bold, capitalised, displayNames, subtext } from "../message/markdown.ts";
import { writePress } from "../message/presses.ts";
import type { Block, Reply, Row } from "../message/reply.ts";
import { COLOURS } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";
import { undoQuestion } from "../story/table-story.ts";
import { answerButton, askedBlocks } from "./asked.ts";
import { pictureOf } from "./battle-map.ts";
import { freeCard } from "./free-card.ts";
import { conditionLine, riderLines, shortLineUp } from "./line-up.ts";
import { crossroads, joinButtons } from "./party.ts";
import { planButton, planOffers, upOnCard } from "./plans.ts";
import { questionPassage } from "./questions.ts";
import { scenarioLines } from "./things.ts";
import { trackerCard } from "./tracker.ts";
import { turnCard } from "./turn-card.ts";

/** Some lines, and the buttons that go with them. */
interface Offer {
  lines: string[];
  controls: Control[];
}

function turnOf(table: SeenTable): Offer {
  const { game, id, ledger, status } = table;
  const { scene } = game;
  if (!scene) return crossroads(table);
  if (game.tabletop) return trackerCard(table);
  const below = [
    ...scenarioLines(game),
    ...(game.field ? [] : shortLineUp(game)),
    ...riderLines(game),
    ...conditionLine(game),
  ];
  if (scene.free) {
    const { lines, controls } = status === "playing" ? freeCard(table) : { lines: [], controls: [] };
    return { lines: [`${bold(scene.name)} · No turns`, ...lines, ...below], controls };
  }
  const up = upOnCard(table);
  const turn =
    up.length > 0 ? turnCard(game, up, { gameId: id, revision: ledger.revision }) : { lines: [], controls: [] };
  // The GM stands in for an empty seat, and is the one who is pinged.
  const standIn = game.selfRun ? "bot" : "gm";
  const owners = up
    .map((model) => ownerOf(game, model))
    .map((owner) => (owner !== "bot" && isVacant(seatNumbered(table, owner)) ? standIn : owner));
  const players = [...new Set(owners)].map(displayNames(table));
  const plans = status === "playing" ? planOffers(table, up) : { lines: [], controls: [] };
  // An adventure's limit is only a backstop, and would be taken for the clock of its story.
  const limit = game.selfRun && scene.round < USUAL_LIMIT / 2 ? undefined : roundLimitOf(game);
  const lines = [
    `${bold(scene.name)} · Round ${scene.round}${limit ? ` of ${limit}` : ""}${players.length > 0 ? ` · ${listed(players, "or")}` : ""}`,
    ...plans.lines,
    ...turn.lines,
    ...below,
  ];
  return {
    lines,
    controls: [...plans.controls, ...turn.controls, ...joinButtons(table, Boolean(game.selfRun) || scene.round > 1)],
  };
}

function consent(table: SeenTable): Offer {
  const { undo } = table.ledger;
  if (!undo) return { lines: [], controls: [] };
  const who = displayNames(table);
  const press = { kind: "undo", gameId: table.id, id: undo.id } as const;
  return {
    lines: [`❓ ${capitalised(listed(undo.needs.map(who)))}: may ${who(undo.by)} ${undoQuestion(undo.undone)}`],
    controls: [
      { label: "Allow the undo", style: "good", press: { ...press, agrees: true } },
      { label: "Let it stand", press: { ...press, agrees: false } },
    ],
  };
}

function pauseRequest(table: SeenTable): Offer {
  const [asked, by] = [askedToPause(table), table.ledger.challenge?.pauseAsked];
  if (!asked || !by) return { lines: [], controls: [] };
  const who = displayNames(table);
  const press = { kind: "pause", gameId: table.id } as const;
  return {
    lines: [`❓ ${capitalised(who(asked.seat))}: ${who(by)} asks for a pause. Either of you can end it.`],
    controls: [
      { label: "Allow the pause", style: "good", press: { ...press, agrees: true } },
      { label: "Play on", press: { ...press, agrees: false } },
    ],
  };
}

/** Places that somebody must fill. */
function vacancies(table: SeenTable): Offer {
  const teams = namesOf(abandonedTeams(table));
  const call = callForGm(table);
  const lines = call ? [`👤 ${call}`] : [];
  if (teams.length === 0) return { lines, controls: [] };
  const nobody = `👤 Nobody plays ${nameList(teams, 3)}.`;
  if (!table.seats.some((seat) => abandonedFoes(table, seat).length > 0))
    return { lines: [...lines, `${nobody} Anyone can step in with \`/game claim\`.`], controls: [] };
  return {
    lines: [
      ...lines,
      `${nobody} ${table.ledger.challenge ? "Their" : "Anyone can step in with `/game claim`, or an"} opponent may take the win.`,
    ],
    controls: [{ label: "Take the win", press: { kind: "win", gameId: table.id } }],
  };
}

/** The buttons go on the end of the last row, if they fit there. */
function withButtons(rows: readonly Row[], controls: readonly Control[]): Row[] {
  const last = rows.at(-1);
  const roomy =
    last?.components.every(({ type }) => type === ComponentType.Button) &&
    last.components.length + controls.length <= BUTTONS_A_ROW;
  if (!last || !roomy) return [...rows, ...buttonRows(controls)];
  return [...rows.slice(0, -1), { ...last, components: [...last.components, ...controls.map(buttonOf)] }];
}

export interface Prompt {
  next: Block[];
  rows: Row[];
  picture: Reply["picture"];
}

/**
 * What happens next: who is up, the open questions, the map and the buttons. Null when play is free. `extra` buttons go
 * last, and those that are `elsewhere` on the card are not repeated.
 */
export function promptOf(
  table: SeenTable,
  extra: readonly Control[] = [],
  elsewhere: readonly Control[] = [],
): Prompt | null {
  const { game, status } = table;
  if (status === "ended") return null;
  const turn = turnOf(table);
  const requests = [consent(table), pauseRequest(table), vacancies(table)];
  const [question, another] = status === "playing" ? game.questions : [];
  const single = question && !another ? questionPassage(table, question, false) : null;
  const only = turn.controls.length === 0 ? single : null;
  // Beside a turn's buttons there is room for one row of choices, which stays with its question.
  const aside = single?.rows.length === 1 ? [single] : askedBlocks(table);
  const paused = status === "paused" && game.scene ? [subtext("Paused. `/game resume` carries on.")] : [];

  const next: Block[] = [
    { lines: [...turn.lines, ...(only?.lines ?? [])] },
    ...(question && !only ? aside : []),
    { lines: [...requests.flatMap(({ lines }) => lines), ...paused] },
  ].filter(({ lines }) => lines.length > 0);
  if (next.length === 0) return null;

  const taken = elsewhere.map(({ press }) => writePress(press));
  const planning = status === "playing" && !game.scene?.free ? planButton(table) : [];
  const controls = [...turn.controls, ...requests.flatMap((each) => each.controls), ...planning, ...extra].filter(
    ({ press }) => !taken.includes(writePress(press)),
  );
  return { next, rows: withButtons(only?.rows ?? [], controls), picture: game.scene && pictureOf(game) };
}

/** The same for one reader, as an ordinary message: their other panels must be able to take its place. */
export function privatePrompt(table: SeenTable): Reply | null {
  const prompt = promptOf(table);
  if (!prompt) return null;
  const { next, rows, picture } = prompt;
  const asking = next.some(({ beside }) => beside) ? [answerButton(null)] : [];
  const panels = [{ lines: next.flatMap(({ lines }) => lines), colour: COLOURS.turn }];
  return {
    panels,
    rows: withButtons([...next.flatMap((block) => block.rows ?? []), ...rows], asking),
    picture,
  };
}
