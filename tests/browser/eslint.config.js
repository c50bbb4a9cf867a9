// Run from the top of the tree, so that both folders are in reach.
import js from '@eslint/js';

export default [
  js.configs.recommended,
  {
    rules: {
      'no-undef': 'off', // tsc knows the globals better
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-eval': 'error',
      'max-lines-per-function': ['error', 60],
    },
  },
  {
    // A page's files are joined into one module, and share its scope.
    files: ['src/dashboard/**/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: {
      'no-unused-vars': ['error', { vars: 'local' }],
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'write'].map((property) => ({
          property,
          message: 'Text must stay text; see dom.js.',
        })),
      ],
    },
  },
];
