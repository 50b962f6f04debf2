import { listed } from "../../rules/text/refusal.ts";
import type { Erasure, PersonalData } from "../../table/archive/privacy.ts";
import { buttonRows } from "../message/controls.ts";
import { bold, counted, plain, subtext } from "../message/markdown.ts";
import { type Listing, type Passage, passagesOf } from "../message/paging.ts";
import { type Reply, whisper } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";

const NOTHING = "Nothing is stored about you.";

function gamePassage(data: PersonalData): Passage {
  const { game, guildId, channelId, name, role, awayUntil, teams, speeches, labels, secretRolls, alone } = data;
  const held = [
    "your Discord id",
    name !== null && `the name ${plain(name)}`,
    role === "gm" && "that you are GM",
    awayUntil !== null && "when you are away",
    teams.length > 0 && `that you play ${nameList(teams, 5)}`,
    "which moves were yours, and when",
    speeches > 0 && counted(speeches, "speech", "speeches"),
    labels > 0 && counted(labels, "label on a roll", "labels on rolls"),
    secretRolls > 0 && counted(secretRolls, "secret roll"),
  ].filter((item) => item !== false);
  return {
    lines: [
      `${bold(game)} in https://discord.com/channels/${guildId ?? "@me"}/${channelId}`,
      subtext(`It holds ${held.join("; ")}.${alone ? " Nobody else is in it, so erasing **deletes this game**." : ""}`),
    ],
  };
}

export function privacyListing(games: readonly PersonalData[]): Listing {
  const title = "What is stored about you";
  if (games.length === 0) return { title, passages: passagesOf([NOTHING]) };
  const alone = games.filter((data) => data.alone).map(({ game }) => bold(game));
  const offer = {
    lines: [
      `You have a seat in ${counted(games.length, "game")}. Erasing takes your id, your name, your \`/say\` texts, your rolls' labels and your secret rolls out of them all, and **cannot be undone**.`,
      "Your teams leave any scene, and wait for another player. Their names, sheets, deeds and public dice stay in the story, and so do messages already in Discord.",
      ...(alone.length > 0 ? [`It deletes the games in which you are alone: ${listed(alone, "and", 5)}.`] : []),
      "",
    ],
    rows: buttonRows([{ label: "Erase me for good", style: "risky", press: { kind: "erase" } }]),
  };
  return { title, passages: [offer, ...games.map(gamePassage)] };
}

export function erasedReply({ left, deleted, scrubbed }: Erasure): Reply {
  const done = [
    left > 0 && `You have been erased from ${counted(left, "game")}.`,
    deleted > 0 && `${counted(deleted, "game")} of your own ${deleted === 1 ? "has" : "have"} been deleted.`,
    scrubbed ? NOTHING : "The host is reading the database, so its log keeps old copies until it is next emptied.",
  ];
  return whisper(done.filter(Boolean).join(" "));
}
