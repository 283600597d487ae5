import { keepPolling } from "../../http/static/polling.js";

/** Keep a player up with its game: on the newest step if it was there, and otherwise on the same step. */
export function follow(player) {
  async function catchUp({ summary, number, newest }) {
    const onNewest = player.number === player.summary.last;
    const revised = summary.revision !== player.summary.revision;
    const kept = revised ? (number ?? player.number) : player.number;
    player.source.reset(player.summary, summary, newest);
    await player.update(summary, onNewest ? summary.last : Math.min(kept, summary.last));
    return summary.seal;
  }

  keepPolling({
    url: () => player.source.url("state", { id: player.root.dataset.stepId }),
    seal: player.summary.seal,
    onChange: catchUp,
    onReach: (reached) => player.setConnected(reached),
    isFinished: () => player.summary.finished,
  });
}
