import { readFileSync } from 'node:fs';
import katex from 'katex';
import type { Plugin } from 'vite';

function include(html: string): string {
  return html.replace(/<!-- section (\S+) -->/g, (_, name: string) =>
    readFileSync(new URL(`../src/figures/${name}/section.html`, import.meta.url), 'utf8'),
  );
}

/** `\red{…}` and its like give a symbol the colour that it has in the figure. */
const COLOURS = Object.fromEntries(
  ['red', 'green', 'blue', 'purple', 'orange'].map((name) => [
    `\\${name}`,
    `\\htmlClass{${name}}{#1}`,
  ]),
);

function typeset(source: string, displayMode: boolean): string {
  const tex = source.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  const html = katex.renderToString(tex, {
    displayMode,
    macros: { ...COLOURS },
    trust: ({ command }) => command === '\\htmlClass',
    strict: (code) => (code === 'htmlExtension' ? 'ignore' : 'error'),
  });
  // A wide formula scrolls on a narrow screen, so the keyboard must be able to reach it.
  return displayMode
    ? `<div class="formula" tabindex="0" role="group" aria-label="Formula">${html}</div>`
    : html;
}

function contents(html: string): string {
  const links = [...html.matchAll(/<h2 id="([^"]+)">([^]*?)<\/h2>/g)].map(
    ([, id, title]) => `<li><a href="#${id}">${title}</a></li>`,
  );
  return html.replace('<!-- contents -->', () => links.join(''));
}

/** Joins the sections, lists them, and typesets `$…$` and `$$…$$`, so the page needs no script for that. */
export function article(): Plugin {
  return {
    name: 'article',
    enforce: 'pre',
    transformIndexHtml: {
      order: 'pre',
      handler: (html) =>
        contents(include(html)).replace(
          /\$\$([^$]+)\$\$|\$([^$]+)\$/g,
          (_, display?: string, inline?: string) =>
            typeset(display ?? inline ?? '', display !== undefined),
        ),
    },
  };
}
