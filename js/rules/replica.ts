/** From the kernel's replica of a game to one that can be played on. */
import { MOVE_KINDS, type Replica, type Rules } from "../protocol";
import { indices } from "./board";
import { Game } from "./game";

export const bytesOf = (base64: string) =>
  Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));

/** The game's clock stands. Whoever knows how long it has run sets it going. */
export function gameOf(replica: Replica, nextRules: Rules): Game {
  const { rows, cols, source, unfixed, next_seed, opening } = replica;
  const [bits, moves] = [bytesOf(replica.layout), new DataView(bytesOf(replica.moves).buffer)];
  const mines = new Uint8Array(rows * cols).map(
    (_, cell) => ((bits[cell >> 3] ?? 0) >> (7 - (cell % 8))) & 1,
  );
  const board = { rows, cols, mines, count: indices(mines, 1).length };
  const start = replica.start ? { start: new Int8Array(bytesOf(replica.start)) } : {};
  const deal = { board, source, unfixed, next_seed, opening, ...start };
  const game = new Game(deal, replica.rules, nextRules);
  for (let at = 0; at < moves.byteLength; at += 4) {
    const [cell, kind] = [moves.getUint16(at, true), MOVE_KINDS[moves.getUint8(at + 2)]];
    const opens = kind === "reveal" || kind === "chord";
    game.click(opens ? { kind, cell } : { kind: "flag", cell, mark: kind }, { time: 0 });
  }
  for (let undone = game.done - replica.done; undone > 0; undone--) game.undo();
  game.clicks = replica.clicks;
  game.watch = { ...replica.watch, zero: null };
  return game;
}
