import { isVacant } from "../../records/seats.ts";
import type { SeenTable } from "../../records/table.ts";
import { explorersOf } from "../../rules/play/exploring.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { modelById } from "../../rules/state/lookup.ts";
import { foesOf, sceneOf } from "../../rules/state/pieces.ts";
import { placeName, thingById } from "../../rules/state/places.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { intentFor, type Lead, leadsFor } from "../../rules/tactics/leads.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { admitsGm } from "../../table/core/without-gm.ts";
import { viewOf } from "../games/registry.ts";
import { buttonRows, type Control, menuRows } from "../message/controls.ts";
import { bold, plain, subtext } from "../message/markdown.ts";
import type { Shortcut } from "../message/presses.ts";
import type { Reply } from "../message/reply.ts";
import { formButton, moveButton, shortName } from "./buttons.ts";
import { lineUp } from "./line-up.ts";
import { controlFor, useVerb } from "./option-words.ts";
import { joinButtons, leaveOffButton } from "./party.ts";

/* The card and the panel of a scene without turns. Anyone may act at any time, so their buttons outlast other people's moves. */

/** So many leads fit on a phone, above the card's other buttons. More… has the rest. */
const LEADS_OFFERED = 4;

function doing(gameId: string, label: string, shortcut: Shortcut, style: Control["style"] = "plain"): Control {
  return { label, style, press: { kind: "do", expected: { gameId }, shortcut } };
}

function leadWords(game: Seen, lead: Lead): [label: string, style: Control["style"]] {
  const luck = "luck" in lead && lead.luck ? " with Luck" : "";
  switch (lead.kind) {
    case "use":
      return [`${useVerb(lead.thing, lead.how)} ${lead.thing.name}${luck}`, "main"];
    case "talk":
      return [`Talk to ${shortName(lead.model)}${luck}`, "main"];
    case "force":
      return [`Break ${lead.thing.name}`, "plain"];
    case "board":
      return [`Board ${lead.vehicle.name}`, "plain"];
    case "leave":
      return [`Leave by ${placeName(game, lead.place)}`, "good"];
    case "go":
      return [`Go to ${placeName(game, lead.place)}`, "plain"];
  }
}

/** With no `model`, it acts for whoever presses it. */
function leadButton({ game, id }: SeenTable, lead: Lead, model?: Model): Control {
  const [label, style] = leadWords(game, lead);
  return doing(id, label, intentFor(lead, model), style);
}

/** Who has failed at what is still to be done. */
function triedLines(game: Seen, leads: readonly Lead[]): string[] {
  const open = new Set(
    leads.flatMap((lead) => ("thing" in lead ? lead.thing.id : lead.kind === "talk" ? lead.model.id : [])),
  );
  const tried = (sceneOf(game).tried ?? []).filter(({ target, how }) => how === "use" && open.has(target));
  const told = [...new Set(tried.map(({ target }) => target))].map((id) => {
    const who = tried.flatMap(({ model, target }) => (target === id && modelById(game, model)) || []);
    return `${(thingById(game, id) ?? modelById(game, id))?.name} (${listed(namesOf(who), "and", 2)})`;
  });
  return told.length > 0 ? [subtext(`Tried in vain: ${plain(listed(told, "and", 3))}.`)] : [];
}

function startButton(table: SeenTable): Control[] {
  return admitsGm(table) ? [doing(table.id, "Start the fight", { kind: "turns", on: true }, "risky")] : [];
}

/** Those for whom the card's buttons act: each player's first model, unless it waits for an answer. */
function partyAt({ game, seats }: SeenTable): Model[] {
  return seats
    .flatMap((seat) => (isVacant(seat) ? [] : explorersOf({ game, by: { owner: seat.seat, gm: false } }).slice(0, 1)))
    .filter(({ id }) => !game.questions.some(({ model }) => model === id));
}

export function freeCard(table: SeenTable): { lines: string[]; controls: Control[] } {
  const { game, id: gameId } = table;
  const party = partyAt(table);
  const leads = leadsFor(rulesOf(game), game, party);
  const opposed = party.some((model) => foesOf(game, model).length > 0);
  // The way out is never crowded off the card.
  const exits = leads.filter(({ kind }) => kind === "leave").slice(0, 1);
  const shown = [...leads.filter((lead) => !exits.includes(lead)).slice(0, LEADS_OFFERED - exits.length), ...exits];
  return {
    lines: triedLines(game, leads),
    controls: [
      ...shown.map((lead) => leadButton(table, lead)),
      ...(game.selfRun && (game.bookmark?.leisurely || (leads.length === 0 && !opposed))
        ? [leaveOffButton(table)]
        : []),
      ...(party.length > 0 ? [formButton("Act…", "act", null, { gameId })] : []),
      ...(opposed ? [formButton("Attack…", "attack", null, { gameId })] : []),
      { label: "More…", press: { kind: "more", gameId, model: null } },
      ...startButton(table),
      ...(game.selfRun ? joinButtons(table) : []),
    ],
  };
}

/** Behind More…: all that `model` can try. One of the `others` may be picked instead. */
export function freePanel(table: SeenTable, others: readonly Model[], model: Model | undefined, gm: boolean): Reply {
  const { game, id: gameId } = table;
  const [rules, expected] = [rulesOf(game), { gameId }];
  const picks = others.map(
    (other): Control => ({
      label: other.name,
      detail: viewOf(game).vitals(game, other),
      press: { kind: "more", gameId, model: other.id },
    }),
  );
  const gms = gm ? [...startButton(table), doing(gameId, "End scene", { kind: "end-scene" }, "risky")] : [];
  const pick = menuRows("pick", model ? "Pick another model…" : "Act for a model…", picks);
  if (!model)
    return { panels: [{ lines: lineUp(game) }], rows: [...pick, ...buttonRows([...gms, ...joinButtons(table)])] };

  const leads = leadsFor(rules, game, [model]);
  // What is at hand, and is no lead: shutting a door, or handing something over.
  const atHand = rules
    .options(game, model, { kinds: ["use", "board", "escape"], targets: [] })
    .filter(({ kind, handling }) => kind !== "board" && !["open", "take", "search"].includes(handling?.how ?? ""))
    .map((option) => controlFor(game, option, { gameId, revision: table.ledger.revision }));
  return {
    panels: [
      { lines: [...lineUp(game), "", `▶️ ${bold(model.name)} may act at any time. An attack starts the fight.`] },
    ],
    rows: [
      ...pick,
      ...menuRows("try", "Try…", [...leads.map((lead) => leadButton(table, lead, model)), ...atHand]),
      ...buttonRows([
        moveButton(game, model, expected),
        formButton("Act…", "act", model, expected),
        ...(foesOf(game, model).length > 0 ? [formButton("Attack…", "attack", model, expected)] : []),
        ...gms,
        ...(game.selfRun ? [leaveOffButton(table)] : []),
      ]),
    ],
  };
}
