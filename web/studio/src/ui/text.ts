/** A name from the registry as a label: `min_area` is "Min area". */
export function titleOf(name: string): string {
  const words = name
    .replaceAll('_', ' ')
    .replace(/\b(ik|uv|fps|lbs|dqs|ccd|fabrik)\b/g, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The registry's help, without its Markdown. */
export const plainHelp = (help: string): string =>
  help.replace(/\[([^\]]+)\]\([^)]*\)/g, '$1').replaceAll('`', '');

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
