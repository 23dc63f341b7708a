// eslint-disable-next-line @typescript-eslint/no-require-imports -- Node-RED loads CommonJS only
const { hashSync } = require("bcryptjs");

const password = hashSync(process.env.APP_PASSWORD, 4);

module.exports = {
  uiHost: "127.0.0.1",
  uiPort: Number(process.env.PORT),
  httpAdminRoot: process.env.BASE_PATH || "/",
  adminAuth: {
    type: "credentials",
    users: [
      { username: "alice", permissions: "*", password },
      { username: "bob", permissions: "read", password },
    ],
  },
  flowFile: "flows.json",
  credentialSecret: false,
  // Nothing below may reach for the internet or cover the editor with a dialog.
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { palette: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] } },
};
