import type { SeenTable } from "../../records/table.ts";
import type { Model } from "../../rules/state/game.ts";
import { viewOf } from "../games/registry.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows, menuRows } from "../message/controls.ts";
import { subtext } from "../message/markdown.ts";
import type { Reply } from "../message/reply.ts";
import { lineUp } from "./line-up.ts";
import { withThings } from "./things.ts";
/** The private panel behind More…: the line-up, the ranges, and everything that `model` can do. `up` may be picked instead. */
export function movesPanel(table: SeenTable, up: readonly Model[], model: Model | undefined): Reply {
  const { game, id: gameId, ledger } = table;
  const view = viewOf(game);
  if (!model) return { panels: [{ lines: lineUp(game) }] };
  const expected = { gameId, revision: ledger.revision };
  const { lines, buttons, attacks, moves } = withThings(game, model, expected, view.finerMoves(game, model, expected));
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
          ...lines,
          ...(game.field && !game.scene?.begun
            ? [subtext("Until someone acts, `/scene deploy` rearranges your models.")]
            : []),
        ],
      },
    ],
    rows: [
      ...menuRows("pick", "Pick another model…", others),
      ...menuRows("attack", "Attack…", attacks),
      ...menuRows("move", "Move…", moves),
      ...buttonRows(buttons),
    ],
  };
}
