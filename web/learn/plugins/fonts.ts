import type { CSSOptions } from 'vite';

/** Every browser that runs the core reads WOFF2, so KaTeX's other two copies of each font can go. */
export const onlyWoff2: CSSOptions = {
  postcss: {
    plugins: [
      {
        postcssPlugin: 'only-woff2',
        // Vite copies the fonts in a `Once` of its own, which comes after this one.
        Once: (sheet) =>
          void sheet.walkDecls('src', (source) => {
            source.value = source.value.replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, '');
          }),
      },
    ],
  },
};
