import { NO_SIDE } from "../../rules/state/pieces.ts";
export type Shape = "circle" | "square" | "triangle" | "star" | "diamond" | "hexagon";

export interface SideStyle {
  /** The emoji that looks like the token. */
  readonly mark: string;
  /** The same in words, for alt text. */
  readonly looks: string;
  readonly shape: Shape;
  readonly fill: string;
  readonly ink: string;
  /** For a hollow token, where the fill is too dark to be seen as a line. */
  readonly outline?: string;
}

const LIGHT = "#ffffff";
const DARK = "#15110a";

/** The first four differ in shape and lightness as well as hue, and no two share both shape and lightness. */
const STYLES = [
  { mark: "🔵", looks: "blue circles", shape: "circle", fill: "#0f5fc4", ink: LIGHT, outline: "#4a9bff" },
  { mark: "🟧", looks: "orange squares", shape: "square", fill: "#ff9d1f", ink: DARK },
  { mark: "🔻", looks: "red triangles", shape: "triangle", fill: "#b5172f", ink: LIGHT, outline: "#f0485f" },
  { mark: "⭐", looks: "yellow stars", shape: "star", fill: "#ffe95c", ink: DARK },
  { mark: "⚪", looks: "white circles", shape: "circle", fill: "#f2f2f2", ink: DARK },
  { mark: "🟪", looks: "purple squares", shape: "square", fill: "#7b3fb8", ink: LIGHT, outline: "#a672e0" },
  { mark: "🔷", looks: "blue diamonds", shape: "diamond", fill: "#6cc4f5", ink: DARK },
  { mark: "⚫", looks: "black circles", shape: "circle", fill: "#1b1b1f", ink: LIGHT, outline: "#777c88" },
] as const satisfies readonly SideStyle[];

/** Dull, and of a shape that no side has. */
const BYSTANDERS: SideStyle = { mark: "👤", looks: "grey hexagons", shape: "hexagon", fill: "#a9a79b", ink: DARK };

/** Past eight sides the styles come round again. */
export function sideStyle(side: number): SideStyle {
  return side === NO_SIDE ? BYSTANDERS : (STYLES[side % STYLES.length] ?? STYLES[0]);
}

export function sideMark(side: number): string {
  return sideStyle(side).mark;
}
