/** Finds the letters that a normalization changed. */

const LETTER = /\P{M}\p{M}*|\p{M}+/gu;
const LONGEST = 80;

/**
 * The target in runs, each either kept from the source or changed. A mark stays with its letter.
 * @param {string} source @param {string} target
 * @returns {{text: string, changed: boolean}[]}
 */
export function changedRuns(source, target) {
  if (source === target || Math.max(source.length, target.length) > LONGEST) {
    return [{ text: target, changed: source !== target }];
  }
  const [from, to] = [source, target].map((text) => text.match(LETTER) ?? []);
  // common[i][j] is the longest common subsequence of from[i:] and to[j:].
  const common = Array.from({ length: from.length + 1 }, () => new Uint8Array(to.length + 1));
  for (let i = from.length - 1; i >= 0; i--) {
    for (let j = to.length - 1; j >= 0; j--) {
      common[i][j] =
        from[i] === to[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  /** @type {{text: string, changed: boolean}[]} */
  const runs = [];
  for (let i = 0, j = 0; j < to.length; j++) {
    while (i < from.length && from[i] !== to[j] && common[i + 1][j] > common[i][j + 1]) i++;
    const changed = from[i] !== to[j];
    if (!changed) i++;
    const last = runs.at(-1);
    if (last?.changed === changed) last.text += to[j];
    else runs.push({ text: to[j], changed });
  }
  return runs;
}
