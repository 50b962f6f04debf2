import type { ModalBuilder } from "@discordjs/builders";
import { type APIMessage, ButtonStyle, ComponentType } from "discord.js";
import { partsOf } from "../../discord/sending.ts";
import { openField } from "../../rules/battlefield/field.ts";
import type { MapPicture } from "../../views/map/picture.ts";
import { altText } from "../../views/map/words.ts";
import { layOut } from "../../views/message/layout.ts";
import type { Card, Message, Reply, Row } from "../../views/message/reply.ts";
import { diceRow } from "../../views/message/telling.ts";
import { formOf } from "../../views/turn/forms.ts";
import type { Trial } from "./trial.ts";

export const WORDS = "Cliffhanger check: Zoya was hit for 9. Your turn.";
export const CARD_NUMBER = 7;

const [JACK, ZOYA] = [
  { x: 2, y: 5 },
  { x: 9, y: 2 },
];

export const PICTURE: MapPicture = {
  field: openField(12, 8),
  title: "Cliffhanger check",
  scale: "1 cell = 1″",
  sides: ["Heroes", "Villains"],
  tokens: [
    { name: "Jack", cell: JACK, side: 0, vitality: 12, maxVitality: 12, active: false, acted: true },
    { name: "Zoya", cell: ZOYA, side: 1, vitality: 3, maxVitality: 12, active: true, acted: false },
  ],
  reach: [],
  reachAndAttack: [],
  lastMove: null,
  lastShot: { from: JACK, to: ZOYA, hit: true },
  around: null,
};

export function pingOf({ host }: Trial): Reply {
  return { content: `<@${host.id}> ${WORDS}`, pings: [host.id] };
}

/** Takes each button's id by its label. */
export function rowOf(buttons: Record<string, string>): Row {
  return {
    type: ComponentType.ActionRow,
    components: Object.entries(buttons).map(([label, custom_id]) => ({
      type: ComponentType.Button,
      style: ButtonStyle.Secondary,
      label,
      custom_id,
    })),
  };
}

export function cardOf(trial: Trial, line: string, rows: Row[] = []): Reply & { card: Card } {
  const story = { lines: [`**Jack** hits **Zoya** for 9: ${diceRow(["**6**", "2→**5**", "1"])}`] };
  const card = { number: CARD_NUMBER, story, next: [{ lines: [line] }] };
  return { ...pingOf(trial), card, rows, picture: () => PICTURE };
}

/** The card with other words, and with the picture that it has already if that can be kept. */
export function rewording(trial: Trial, line: string, rows: Row[] = []): Message {
  const { allowed, mapId } = trial;
  const reply = cardOf(trial, line, rows);
  return layOut(reply, reply.card, allowed, mapId ? { id: mapId, alt: altText(PICTURE) } : null);
}

export const SIGHTS = {
  both: "A map, and dice with pips",
  noMap: "No map",
  noDice: "No dice with pips",
  neither: "Neither",
};

/** One field of each kind that the bot's forms have, under an id of the check's own. */
export function sampleForm(customId: string): ModalBuilder {
  return formOf(
    { kind: "sheet", gameId: "", model: null, rank: "", userId: "", userName: "", team: "" },
    "Cliffhanger check",
    [
      {
        id: "sight",
        label: "What does the card show?",
        hint: "Choose one",
        required: true,
        choices: Object.values(SIGHTS),
      },
      { id: "word", label: "Any word", hint: "Such as Zoya", required: true, value: "Zoya" },
      { id: "box", label: "A box", hint: "Tick it or not, as you like", checkbox: true },
    ],
  ).setCustomId(customId);
}

export function textOf(message: APIMessage): string {
  return partsOf(message)
    .flatMap((part) => (part.type === ComponentType.TextDisplay ? part.content : []))
    .join("\n");
}
