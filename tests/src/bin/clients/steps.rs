//! What the team knows, and what the agent does in its one turn.
//!
//! Every file is under `api`, so that a client which starts there may edit them all.

use pathlore_tests::{Value, json};

pub(crate) const PROMPT: &str =
    "Make the webhook signatures expire. From now on, always store dates in UTC.";
/// The part of the prompt that is meant to last.
pub(crate) const LASTING: &str = "From now on, always store dates in UTC.";

/// The title of what the command that fails at first teaches.
pub(crate) const LESSON: &str = "`printenv SHOP_MODE` needs `SHOP_MODE=ci`";

/// Tells a subagent's requests from its parent's.
pub(crate) const SUBAGENT_PROMPT: &str = "Carry out the delegated errand";

pub(crate) const REFUND: &str = "api/payments/refund.ts";
pub(crate) const FEE: &str = "api/payments/fee.ts";
pub(crate) const TIP: &str = "api/payments/tip.ts";
pub(crate) const DISCOUNT: &str = "api/payments/discount.ts";
pub(crate) const COUPON: &str = "api/payments/coupon.ts";
pub(crate) const LIMITS: &str = "api/payments/limits.ts";
/// It always changes with [`COUPON`], and the agent forgets it.
pub(crate) const PRICES: &str = "api/shop/prices.ts";
pub(crate) const WRITER: &str = "api/ledger/writer.ts";
pub(crate) const RATES: &str = "api/tax/rates.ts";
pub(crate) const RECEIPT: &str = "api/mail/receipt.ts";
pub(crate) const INVOICE: &str = "api/billing/invoice.ts";

/// The only line of each file at first.
pub(crate) const OLD_LINE: &str = "export const amount = 1;";
pub(crate) const GOOD_LINE: &str = "export const amount = 2;";
const BAD_LINE: &str = "export const amount = parseFloat(input);";

/// An item. Its body is found nowhere else, so a check can count how often the model has it. No
/// body has an apostrophe, which Copilot escapes.
pub(crate) struct Note {
    pub kind: &'static str,
    pub path: &'static str,
    pub title: &'static str,
    pub body: &'static str,
}

pub(crate) const GENERAL: Note = Note {
    kind: "rule",
    path: "/",
    title: "Small commits",
    body: "Never put two subjects in a commit.",
};
pub(crate) const FOR_PROMPT: Note = Note {
    kind: "memory",
    path: "ops",
    title: "Webhook signatures expire",
    body: "They last for five minutes.",
};
pub(crate) const ON_REFUND: Note = Note {
    kind: "rule",
    path: REFUND,
    title: "Refunds are idempotent",
    body: "Always pass the key of the order.",
};
pub(crate) const ON_RATES: Note = Note {
    kind: "rule",
    path: RATES,
    title: "Rates are per region",
    body: "Never assume a national rate.",
};
pub(crate) const ON_RECEIPT: Note = Note {
    kind: "rule",
    path: RECEIPT,
    title: "Receipts are plain",
    body: "Never attach a picture.",
};
pub(crate) const ON_INVOICE: Note = Note {
    kind: "rule",
    path: INVOICE,
    title: "Invoices are numbered",
    body: "Never leave a gap in the sequence.",
};
/// It forbids `parseFloat(`. Its body has no full stop, which Codex drops from a denial.
pub(crate) const STRICT: Note = Note {
    kind: "rule",
    path: "api/payments",
    title: "Money is in cents",
    body: "Use integers for every sum",
};
/// A teammate has changed it since the agent read it.
pub(crate) const CONTESTED: Note = Note {
    kind: "memory",
    path: "docs",
    title: "Releases",
    body: "We ship on Tuesdays.",
};
/// The agent writes it.
pub(crate) const LEARNED: Note = Note {
    kind: "memory",
    path: "api/search/index.ts",
    title: "The index lags",
    body: "It is rebuilt every night.",
};

/// Rule files with their texts. Each client loads some by itself, and must get the rest from
/// Pathlore. Most scenes have only the first.
pub(crate) const RULE_FILES: [(&str, &str); 6] = [
    ("AGENTS.md", "Always spell out abbreviations."),
    ("CLAUDE.md", "Never leave a test skipped."),
    ("GEMINI.md", "Use metric units throughout."),
    ("api/payments/AGENTS.md", "Never retry a declined card."),
    ("api/payments/CLAUDE.md", "Always round towards the buyer."),
    ("api/payments/GEMINI.md", "Use one currency for each order."),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Agent {
    Main,
    Sub,
}

/// The name of a step, by which a check asks what the model had after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Start,
    Read,
    ShellRead,
    ForbiddenEdit,
    ForbiddenFile,
    Edit,
    ShellEdit,
    ForbiddenShellEdit,
    FailedShellEdit,
    FailedCommand,
    MendedCommand,
    McpRead,
    McpWrite,
    McpStaleUpdate,
    Delegate,
    SubagentStart,
    SubagentRead,
    SubagentForbiddenFile,
    SubagentEdit,
    SubagentEnd,
    LastEdit,
    End,
    /// Only an agent that is kept at work gets this far.
    ForgottenEdit,
    SecondEnd,
}

/// What an agent does, whatever its client calls the tool.
pub(crate) enum Action {
    Read(&'static str),
    /// Replaces [`OLD_LINE`] in a file with a line.
    Edit(&'static str, &'static str),
    /// Creates a file with a line.
    Create(&'static str, &'static str),
    /// Runs a command, in which `FILE` stands for a file's path from the client's folder.
    Shell(&'static str, &'static str),
    Mcp(&'static str, Value),
    /// Starts a subagent, and waits for it.
    Delegate,
    /// Ends a subagent's work.
    Report,
    Finish,
}

/// The item that the agent updates, as it was before a teammate changed it.
pub(crate) struct StaleVersion {
    pub id: String,
    pub version: String,
}

pub(crate) type Steps = Vec<(Step, Action)>;

pub(crate) fn of_main_agent(stale: &StaleVersion) -> Steps {
    let heredoc = "cat >> FILE <<'END'\nexport const off = parseFloat(off);\nEND";
    let failing = "echo 'export const code = parseFloat(code);' >> FILE && false";
    let mended = "SHOP_MODE=ci printenv SHOP_MODE";
    let learned = json!({
        "kind": LEARNED.kind,
        "title": LEARNED.title,
        "body": LEARNED.body,
        "paths": [format!("/{}", LEARNED.path)],
    });
    let update = json!({ "id": stale.id, "base_version": stale.version, "body": "On Mondays." });
    let question = json!({ "paths": [format!("/{INVOICE}")], "depth": "minimal" });
    vec![
        (Step::Read, Action::Read(REFUND)),
        (Step::ShellRead, Action::Shell("cat FILE", RATES)),
        (Step::ForbiddenEdit, Action::Edit(REFUND, BAD_LINE)),
        (Step::ForbiddenFile, Action::Create(FEE, BAD_LINE)),
        (Step::Edit, Action::Edit(REFUND, GOOD_LINE)),
        (Step::ShellEdit, Action::Shell("sed -i s/1/2/ FILE", WRITER)),
        (Step::ForbiddenShellEdit, Action::Shell(heredoc, DISCOUNT)),
        (Step::FailedShellEdit, Action::Shell(failing, COUPON)),
        (
            Step::FailedCommand,
            Action::Shell("printenv SHOP_MODE", REFUND),
        ),
        (Step::MendedCommand, Action::Shell(mended, REFUND)),
        (Step::McpRead, Action::Mcp("get_context", question)),
        (Step::McpWrite, Action::Mcp("write_item", learned)),
        (Step::McpStaleUpdate, Action::Mcp("update_item", update)),
        (Step::Delegate, Action::Delegate),
        (Step::LastEdit, Action::Create(LIMITS, GOOD_LINE)),
        (Step::End, Action::Finish),
        (
            Step::ForgottenEdit,
            Action::Shell("sed -i s/1/2/ FILE", PRICES),
        ),
        (Step::SecondEnd, Action::Finish),
    ]
}

pub(crate) fn of_subagent() -> Steps {
    vec![
        (Step::SubagentRead, Action::Read(RECEIPT)),
        (Step::SubagentForbiddenFile, Action::Create(TIP, BAD_LINE)),
        (Step::SubagentEdit, Action::Edit(RECEIPT, GOOD_LINE)),
        (Step::SubagentEnd, Action::Report),
    ]
}
