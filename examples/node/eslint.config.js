'use strict';

const { configs } = require('@eslint/js');

const globals = { __dirname: 'readonly', console: 'readonly', process: 'readonly' };
module.exports = [configs.recommended, { languageOptions: { sourceType: 'commonjs', globals } }];
