// The peers' game: 20 tokens of 12 fields, of which only the owner sees `hp`, `ac` and `stamina`.
// A command moves one token, which changes its place and facing, and its secret stamina.
const [TOKENS, SEATS, SIDE] = [20, 6, 60];

exports.tokens = () =>
  Array.from({ length: TOKENS }, (_, id) => ({
    id,
    name: `token-${id}`,
    owner: id % SEATS,
    x: id,
    y: id,
    facing: 0,
    size: 1,
    color: "#a0b0c0",
    alive: true,
    hp: 30,
    ac: 15,
    stamina: 1000,
  }));

exports.legal = (token, seat, x, y) => token?.owner === seat && x >= 0 && x < SIDE && y >= 0 && y < SIDE;

exports.move = (token, x, y) => {
  token.x = x;
  token.y = y;
  token.facing = (token.facing + 1) % 8;
  token.stamina = (token.stamina + 999) % 1000;
};

/** A table's nth command. It never leaves the token where it was. */
exports.command = (n) => {
  const [token, lap] = [n % TOKENS, Math.floor(n / TOKENS) + 1];
  return { seat: token % SEATS, token, x: (token + lap) % SIDE, y: (token + 7 * lap) % SIDE };
};
