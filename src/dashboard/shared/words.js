// Figures and names, as a designer would say them.

/** @param {number} time_s @returns {string} such as 4:07 or 1:04:07 */
function clock(time_s) {
  const whole = Math.floor(Math.abs(time_s));
  const two = (/** @type {number} */ part) => String(part % 60).padStart(2, '0');
  const minutes = Math.floor(whole / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${time_s < 0 ? '-' : ''}${lead}:${two(whole)}`;
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** At most one decimal. @param {number} value */
function figure(value) {
  return String(Math.round(value * 10) / 10);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A first word such as p1 is a name, and keeps its case. @param {string} text */
function sentence(text) {
  const capitalized = text.replace(/^[a-z](?=[a-z]*[ :,])/, (letter) => letter.toUpperCase());
  return !text || /[.!?]$/.test(text) ? capitalized : `${capitalized}.`;
}

/** @param {(string | false | undefined)[]} parts */
function dotted(...parts) {
  return parts.filter(Boolean).join(' · ');
}

/** @param {Record<string, number>} amounts @returns {string} such as "10 thug, 1 brute" */
function listed(amounts) {
  return Object.entries(amounts)
    .filter(([, amount]) => Math.round(amount) > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([name, amount]) => `${Math.round(amount)}\u00a0${name}`)
    .join(', ');
}

/** Whether the text has every word of a search. @param {string} text @param {string} search */
function hasWords(text, search) {
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => text.toLowerCase().includes(word));
}

/** A player's id may be a long account number. @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > 16 ? `${letters.slice(0, 15).join('')}…` : name;
}
