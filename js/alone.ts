/** The game in a page of its own, as `save(game, "game.html")` writes it. */
import { Memory } from "./memory";
import { factsOf, wholeWindow } from "./prediction/picture";
import {
  type Frame,
  PREFERENCES,
  type Preferences,
  type Replica,
  type ThemeChoice,
} from "./protocol";
import { gameOf } from "./rules/replica";
import { Sight } from "./sight";
import { Store } from "./store";
import { View } from "./view";

export function playAlone(host: HTMLElement, saved: Replica): void {
  // Unless a seed was asked for, each visit should bring other boards.
  const fresh = Math.floor(Math.random() * 2 ** 53);
  const replica = saved.source === "seed" ? saved : { ...saved, next_seed: fresh };
  const usual = { theme: "auto" as ThemeChoice, preferences: PREFERENCES as Preferences };
  const memory = new Memory("localStorage", "ipymines", usual);
  const { theme, preferences } = memory.values;
  const game = gameOf(replica, replica.rules);
  const frame: Frame = {
    ...factsOf(game, 0),
    ...{ replica, preferences, revision: 0, game: 0, selected: 0, skin: "mine", played: false },
    ...{ bot: null, search: null, arcade: null, review: null, can_review: false, offer: null },
    ...{ error: null, overlay: null, outcomes: null, hint: null, unranked: null, trouble: null },
    ...{ acks: {}, upsets: { began: {}, settled: {} } },
    windows: [{ ...wholeWindow(replica), cells: new DataView(game.view().buffer) }],
  };
  const settings = {
    id: "",
    theme,
    cell_size: null,
    keeps_records: false,
    hears_hover: false,
    own_bot: null,
  };
  const [store, { signal }] = [
    new Store(frame, settings, () => {}, "absent"),
    new AbortController(),
  ];
  const view = new View(host, store, signal);
  new Sight(store).watch(view.root, signal);
  store.subscribe(
    () => memory.keep({ theme: store.settings.theme, preferences: store.shown.preferences }),
    signal,
  );
  view.focusBoard();
}
