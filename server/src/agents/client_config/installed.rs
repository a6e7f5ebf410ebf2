//! Reads back what a client's settings run at present.

use pathlore_core::agents::{Client, HookFormat, McpFormat, Reach, SettingsFile};
use pathlore_core::spelled::Spelled;

use super::{ClientConfig, HookCommand, json, plugin};

impl ClientConfig<'_> {
    /// Lists the different commands with which the client runs Pathlore's hook.
    pub(crate) fn hook_commands(&self, client: Client) -> Vec<HookCommand> {
        let mut commands = Vec::new();
        for &file in client.profile().hook_settings.files.at(self.level) {
            commands.extend(self.hook_commands_in(client, file));
        }
        commands.sort();
        commands.dedup();
        commands
    }

    pub(crate) fn hook_commands_in(&self, client: Client, file: SettingsFile) -> Vec<HookCommand> {
        let text = self.read(client, file).unwrap_or_default();
        match client.profile().hook_settings.format {
            HookFormat::Json { .. } => json::hook_commands(&json::parse(&text).unwrap_or_default()),
            HookFormat::Plugin => plugin::hook_command(&text).into_iter().collect(),
        }
    }

    pub(crate) fn has_hooks(&self, client: Client) -> bool {
        !self.hook_commands(client).is_empty()
    }

    /// Whether the client would run the hook if it were started in a subfolder of the checkout.
    pub(crate) fn reaches_subfolders(&self, client: Client) -> bool {
        let profile = client.profile();
        let files = profile.hook_settings.files;
        let mut files = files.for_checkout.iter().chain(files.for_user);
        profile.reach == Reach::AnyFolder
            || files.any(|&file| {
                !matches!(file, SettingsFile::InCheckout(_))
                    && !self.hook_commands_in(client, file).is_empty()
            })
    }

    /// Returns the program that the client's settings start at present, or `None` if the client is
    /// not connected.
    pub(crate) fn configured_program(&self, client: Client) -> Option<String> {
        if let Some(command) = self.hook_commands(client).into_iter().next() {
            return Some(command.program);
        }

        for mcp in client.profile().mcp_settings {
            // TOML is not read back, so such a client counts as connected only by its hooks.
            if matches!(mcp.format, McpFormat::Toml) {
                continue;
            }
            for &file in mcp.files.at(self.level) {
                let text = self.read(client, file).unwrap_or_default();
                let settings = json::parse(&text).unwrap_or_default();
                let command = &settings[mcp.section][self.server_name(mcp)]["command"];
                if let Some(program) = command.as_str().or(command[0].as_str())
                    && self.main_reader_of(file) == Some(client)
                {
                    return Some(program.to_owned());
                }
            }
        }
        None
    }

    /// Lists the clients that look for MCP servers in `file`.
    pub(super) fn readers_of(&self, file: SettingsFile) -> Vec<Client> {
        let mut clients = Client::ALL.to_vec();
        clients.retain(|client| {
            let mut settings = client.profile().mcp_settings.iter();
            settings.any(|mcp| mcp.files.at(self.level).contains(&file))
        });
        clients
    }

    /// The client that a server in `file` was most likely set up for.
    fn main_reader_of(&self, file: SettingsFile) -> Option<Client> {
        let readers = self.readers_of(file);
        let with_hooks = readers.iter().find(|&&client| self.has_hooks(client));
        with_hooks.or(readers.first()).copied()
    }
}
