import { type Club, openClub } from "./club.ts";

export const THREAD = "#table/Team Wildman vs Team Warbot";
export const inThread = (...lines: string[]) => lines.map((line) => line.replace(":", ` in ${THREAD}:`));
export const CHALLENGE = "p1: /team challenge user:@p2";
export const accept = (who: string) => [`${who}: [Pick a team…]`, `${who}: [Accept]`];
export const AGREED = [...accept("p2"), "p1: [Fight]"];
export const erase = (who: string) => [`${who}: /privacy`, `${who}: [Erase me…]`, `${who}: [Erase me for good]`];
export const standings = async (club: Club, where = "#table") =>
  (await club.play(`p4 in ${where}: /team standings`)).replaceAll("**", "");

export async function members() {
  const club = await openClub();
  await club.play("p1: /character sample name:Wildman", "p2: /character sample name:Warbot");
  return club;
}

export async function challenged() {
  const club = await members();
  await club.play(CHALLENGE);
  return club;
}

/** Wildman, who is p1's, has the first turn. */
export async function fighting() {
  const club = await challenged();
  await club.play(...AGREED);
  const [{ state }] = club.query("select state from games");
  const chooser = JSON.parse(state).questions[0].model === 2 ? "p1" : "p2";
  await club.play(...inThread(`${chooser}: [Team Wildman first]`));
  return club;
}
