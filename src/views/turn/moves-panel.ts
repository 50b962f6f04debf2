import type { Expectation, SeenTable } from "../../records/table.ts";
import { isEnding } from "../../rules/play/waiting.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { ownerOf } from "../../rules/state/lookup.ts";
import type { Choice, Option } from "../../rules/state/options.ts";
import { foesOf } from "../../rules/state/pieces.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { viewOf } from "../games/registry.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows, menuRows } from "../message/controls.ts";
import { subtext } from "../message/markdown.ts";
import type { Reply, Row } from "../message/reply.ts";
import { formButton, moveButton } from "./buttons.ts";
import { lineUp } from "./line-up.ts";
import { controlFor } from "./option-words.ts";
import { joinButtons } from "./party.ts";

/** The best for each target comes before the second for any, so that a menu which is cut short still has every target. */
function byTarget(options: readonly Option[]): Option[] {
  const firsts = options.filter((option) => options.find(({ target }) => target === option.target) === option);
  return [...new Set([...firsts, ...options])];
}

/** Two ways to the same end read alike, and only the better is shown. */
function onceEach(controls: readonly Control[]): Control[] {
  return controls.filter((control) => controls.find(({ label }) => label === control.label) === control);
}

/** The forms, and the options that need no menu. */
function buttonsFor(game: Seen, model: Model, options: readonly Option[], expected: Expectation): Control[] {
  const rules = rulesOf(game);
  const { left, attacks } = rules.footing(game, model);
  const alone = foesOf(game, model).length === 0;
  const acts = model.points >= rules.actionCost;
  const ends = alone && rules.castRank && ownerOf(game, model) === "gm" && !isEnding(game);
  const buttons: (Control | false | undefined)[] = [
    left > 0 && { ...moveButton(game, model, expected), label: game.field ? "Move to a cell…" : "Type a move…" },
    acts &&
      attacks > 0 &&
      !alone &&
      formButton(game.field ? "Type an attack…" : "Attack at a range…", "attack", model, expected),
    acts && formButton("Act…", "act", model, expected),
    ...options.toReversed().map((option) => controlFor(game, option, expected)),
    ends && { label: "End scene", style: "risky", press: { kind: "do", expected, shortcut: { kind: "end-scene" } } },
  ];
  return buttons.filter((button) => typeof button === "object");
}

/** The private panel behind More…: the line-up, the ranges, and everything that `model` can do. `up` may be picked instead. */
export function movesPanel(table: SeenTable, up: readonly Model[], model: Model | undefined): Reply {
  const { game, id: gameId, ledger } = table;
  const view = viewOf(game);
  if (!model) return { panels: [{ lines: lineUp(game) }], rows: buttonRows(joinButtons(table)) };
  const expected = { gameId, revision: ledger.revision };
  const options = rulesOf(game).options(game, model);
  const thatAre = (...kinds: Choice["kind"][]): Option[] => options.filter(({ intent }) => kinds.includes(intent.kind));
  const menu = (key: string, name: string, items: Option[]): Row[] =>
    menuRows(key, name, onceEach(items.map((option) => controlFor(game, option, expected))));
  const ownEndings = thatAre("pass", "done").filter(({ intent }) => !("all" in intent));
  const others = up
    .filter((other) => other !== model)
    .map(
      (other): Control => ({
        label: other.name,
        detail: view.vitals(game, other),
        press: { kind: "more", gameId, model: other.id },
      }),
    );
  return {
    panels: [
      {
        lines: [
          ...lineUp(game),
          "",
          ...view.turnLines(game, [model]),
          ...(view.ranges?.(game, model) ?? []),
          ...(game.field && !game.scene?.begun
            ? [subtext("Until someone acts, `/scene deploy` rearranges your models.")]
            : []),
        ],
      },
    ],
    rows: [
      ...menuRows("pick", "Pick another model…", others),
      ...menu("attack", "Attack…", byTarget(thatAre("attack"))),
      ...menu("move", "Move…", thatAre("ride", "move", "handle")),
      ...buttonRows(buttonsFor(game, model, ownEndings, expected)),
    ],
  };
}
