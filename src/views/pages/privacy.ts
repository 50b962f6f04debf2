import type { ChallengeData } from "../../records/challenge.ts";
import { KEPT_DAYS } from "../../records/challenge.ts";
import type { SavedTeam } from "../../rules/state/saved-team.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { Erasure, PersonalData } from "../../table/archive/privacy.ts";
import { buttonRows } from "../message/controls.ts";
import { bold, counted, plain, subtext } from "../message/markdown.ts";
import { type Listing, type Passage, passagesOf } from "../message/paging.ts";
import type { Press } from "../message/presses.ts";
import { type Reply, whisper } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";
import { savedTeamLines } from "./collection.ts";

const NOTHING = "Nothing is stored under your Discord id.";
const IMPORTED =
  "History that was imported from a game file is tied to no user, so any words of yours in it cannot be found, and stay until that game's GM deletes it.";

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
    data.notes > 0 && counted(data.notes, "note of yours", "notes of yours"),
    data.notesReceived > 0 && counted(data.notesReceived, "private note to you", "private notes to you"),
    data.pictures > 0 && counted(data.pictures, "picture"),
  ].filter((item) => item !== false);
  return {
    lines: [
      `${bold(game)} in https://discord.com/channels/${guildId ?? "@me"}/${channelId}`,
      subtext(`It holds ${held.join("; ")}.${alone ? " Nobody else is in it, so erasing **deletes this game**." : ""}`),
    ],
  };
}

function challengeLines({ count, unchallengeable, leagues }: ChallengeData): string[] {
  return [
    count > 0 && `Your id is on ${counted(count, "challenge")} of the last ${KEPT_DAYS} days, which erasing deletes.`,
    leagues > 0 &&
      `Your id is in ${counted(leagues, "league")}, with your name and team. Erasing takes you out, and forfeits your battles there.`,
    unchallengeable && "You have asked not to be challenged. Erasing forgets that too.",
  ].filter((line) => line !== false);
}

function opening(listing: "privacy" | "erasure"): Press {
  return { kind: "page", listing, page: 0, about: "" };
}

function consequences(games: readonly PersonalData[], saved: readonly SavedTeam[]): string[] {
  const collection =
    saved.length > 0
      ? [
          `Erasing deletes your collection of ${counted(saved.length, "team")}, for good. \`/team export\`, where there is no game, saves one as a file.`,
        ]
      : [];
  if (games.length === 0) return [...collection, IMPORTED];
  const alone = games.filter((data) => data.alone).map(({ game }) => bold(game));
  return [
    `You have a seat in ${counted(games.length, "game")}. Erasing takes your id, your name, your \`/say\` texts, your notes and pictures, your rolls' labels and your secret rolls out of them all, and **cannot be undone**.`,
    "Your teams wait for another player. Their names, sheets, deeds and public dice stay in the story, and so do messages already in Discord. A challenge that you are fighting is conceded.",
    ...(alone.length > 0 ? [`It deletes the games in which you are alone: ${listed(alone, "and", 5)}.`] : []),
    ...collection,
    IMPORTED,
  ];
}

export function privacyListing(
  games: readonly PersonalData[],
  saved: readonly SavedTeam[],
  challenges: ChallengeData,
): Listing {
  const title = "What is stored about you";
  if (games.length + saved.length + challengeLines(challenges).length === 0)
    return { title, passages: passagesOf([NOTHING, IMPORTED]) };
  const offer = {
    lines: [...challengeLines(challenges), ...consequences(games, saved), ""],
    rows: buttonRows([{ label: "Erase me…", press: opening("erasure") }]),
  };
  const collection = passagesOf(savedTeamLines(saved).map((line) => `In your collection: ${line}`));
  return { title, passages: [offer, ...collection, ...games.map(gamePassage)] };
}

/** The safe button comes first, where a double tap would land. */
export function erasureListing(
  games: readonly PersonalData[],
  saved: readonly SavedTeam[],
  challenges: ChallengeData,
): Listing {
  if (games.length + saved.length + challengeLines(challenges).length === 0)
    return privacyListing(games, saved, challenges);
  const rows = buttonRows([
    { label: "Keep everything", press: opening("privacy") },
    { label: "Erase me for good", style: "risky", press: { kind: "erase" } },
  ]);
  return {
    title: "Erase you from every game?",
    passages: [{ lines: [...challengeLines(challenges), ...consequences(games, saved)], rows }],
  };
}

export function erasedReply({ left, deleted, saved, scrubbed }: Erasure): Reply {
  const done = [
    left > 0 && `You have been erased from ${counted(left, "game")}.`,
    deleted > 0 && `${counted(deleted, "game")} of your own ${deleted === 1 ? "has" : "have"} been deleted.`,
    saved > 0 && "Your collection has been deleted.",
    scrubbed ? NOTHING : "The host is reading the database, so its log keeps old copies until it is next emptied.",
  ];
  return whisper([...done, IMPORTED].filter(Boolean).join(" "));
}
