import type { TableEvent } from "../../records/journal.ts";
import { abandonedTeams, gms, isVacant, NO_GM, seatNumbered } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { holdingTurn } from "../../rules/play/waiting.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { ownerOf } from "../../rules/state/lookup.ts";
import type { Question } from "../../rules/state/questions.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { viewOf } from "../games/registry.ts";
import { buttonRows, type Control, MOST_ROWS } from "../message/controls.ts";
import { bold, capitalised, counted, mentions, subtext } from "../message/markdown.ts";
import { COLOURS, type Reply, type Row } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";
import { pictureOf } from "./battle-map.ts";
import { lineUp } from "./line-up.ts";
import { planButton, planOffers } from "./plans.ts";
import { questionPassage } from "./questions.ts";

function card(table: Table, events: readonly TableEvent[]): { lines: string[]; rows: Row[] } {
  const { game, id, ledger, status } = table;
  const { scene } = game;
  if (!scene) return { lines: [], rows: [] };
  const view = viewOf(game);
  const up = holdingTurn(game) || status !== "playing" ? [] : rulesOf(game).up(game);
  const turn = up.length > 0 ? view.turn(game, { gameId: id, revision: ledger.revision }) : { lines: [], likely: [] };
  // The GM stands in for an empty seat, and is the one who is pinged.
  const owners = up
    .map((model) => ownerOf(game, model))
    .map((owner) => (owner !== "bot" && isVacant(seatNumbered(table, owner)) ? "gm" : owner));
  const players = [...new Set(owners)].map(mentions(table));
  const plans = status === "playing" ? planOffers(table, up, events) : { lines: [], controls: [] };
  const lines = [
    `${bold(scene.name)} · ${capitalised(rulesOf(game).round)} ${scene.round}${players.length > 0 ? ` · ${listed(players, "or")} to play` : ""}`,
    ...plans.lines,
    ...turn.lines,
    ...lineUp(game),
    ...(game.field && !scene.begun ? [subtext("Until someone acts, `/scene deploy` rearranges your models.")] : []),
  ];
  return {
    lines,
    rows: buttonRows(status === "playing" ? [...plans.controls, ...turn.likely, planButton(table)] : []),
  };
}

function consent(table: Table): { lines: string[]; controls: Control[] } {
  const { undo } = table.ledger;
  if (!undo) return { lines: [], controls: [] };
  const who = mentions(table);
  const press = { kind: "undo", gameId: table.id, id: undo.id } as const;
  return {
    lines: [`❓ ${capitalised(listed(undo.needs.map(who)))}: may ${who(undo.by)} undo the last step?`],
    controls: [
      { label: "Allow the undo", style: "good", press: { ...press, agrees: true } },
      { label: "Let it stand", press: { ...press, agrees: false } },
    ],
  };
}

/** Places that somebody must fill. */
function vacancies(table: Table): { lines: string[]; controls: Control[] } {
  const teams = namesOf(abandonedTeams(table));
  const lines = gms(table).length === 0 ? [`👤 ${NO_GM}`] : [];
  if (teams.length === 0) return { lines, controls: [] };
  return {
    lines: [
      ...lines,
      `👤 Nobody plays ${nameList(teams, 3)}. Anyone can step in with \`/game claim\`, or an opponent may take the win.`,
    ],
    controls: [{ label: "Take the win", press: { kind: "win", gameId: table.id } }],
  };
}

/** What happens next: the turn card, the open questions, and as many of their buttons as one message holds. */
export function promptOf(
  table: Table,
  extra: readonly Control[] = [],
  events: readonly TableEvent[] = [],
): Pick<Reply, "panels" | "rows" | "picture"> {
  const { game, status } = table;
  if (status === "ended") return {};
  const turn = card(table, events);
  const undo = consent(table);
  const vacant = vacancies(table);
  // What holds the turn comes first, then the latest kind to be asked: those are what people have just been pinged for.
  const latest = game.questions.at(-1)?.kind;
  const urgency = ({ holdsTurn, kind }: Question): number => 2 * Number(holdsTurn) + Number(kind === latest);
  const questions = status === "playing" ? game.questions.toSorted((a, b) => urgency(b) - urgency(a)) : [];
  const controls = [...undo.controls, ...vacant.controls, ...extra];

  const cardRows = turn.rows.slice(0, questions.length + controls.length > 0 ? 3 : MOST_ROWS);
  const room = MOST_ROWS - cardRows.length - Math.sign(controls.length);
  const [only] = questions.length === 1 ? questions.map((question) => questionPassage(table, question, false)) : [];
  // In its compact form every question takes one row.
  const count = questions.length <= room ? room : MOST_ROWS - cardRows.length - 1;
  const shown =
    only && only.rows.length <= room
      ? [only]
      : questions.slice(0, count).map((question) => questionPassage(table, question, true));
  const hidden = questions.length - shown.length;
  if (hidden > 0)
    controls.push({
      label: "All open questions",
      style: "main",
      press: { kind: "page", listing: "questions", page: 0, about: "" },
    });

  const asked = [
    ...shown.flatMap(({ lines }) => lines),
    ...(hidden > 0 ? [subtext(`And ${counted(hidden, "more question")}.`)] : []),
    ...undo.lines,
    ...vacant.lines,
  ];
  const paused = status === "paused" && game.scene ? [subtext("Paused. `/game resume` carries on.")] : [];
  return {
    panels: [
      {
        lines: [...turn.lines, ...(turn.lines.length > 0 && asked.length > 0 ? [""] : []), ...asked, ...paused],
        colour: COLOURS.turn,
      },
    ],
    rows: [...shown.flatMap(({ rows }) => rows), ...cardRows, ...buttonRows(controls)],
    picture: game.scene && pictureOf(game),
  };
}
