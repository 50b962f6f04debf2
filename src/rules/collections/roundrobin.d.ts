declare module "roundrobin" {
  /** The pairs of each round. The package has no types of its own. */
  export default function robin<Player>(count: number, players: Player[]): [Player, Player][][];
}
