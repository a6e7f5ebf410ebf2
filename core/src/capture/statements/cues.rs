//! The kinds of phrase that show whether a sentence is meant to last, and what each counts for.

/// A clause is meant to last if its cues add up to this.
pub(super) const ENOUGH: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cue {
    // These are enough by themselves.
    /// "From now on".
    StandingTime,
    /// "Remember that".
    Remember,
    /// "We decided".
    Decision,
    /// "Our convention is".
    Policy,
    /// "Whenever you add a route".
    Recurring,
    /// "Never push to main".
    Absolute,
    /// "We use pnpm".
    Habit,
    /// "I prefer short answers".
    Preference,
    /// "All migrations must be reversible".
    GenericRule,
    /// "The vendor folder is off limits".
    Status,

    // These are hints, and it takes several.
    /// "Names should be short", "we switched to Vite": one more hint is enough.
    NearRule,
    /// "Prices are stored in cents".
    Arrangement,
    /// "Hotfixes start from a tag": the present tense, of a kind of thing.
    GenericSubject,
    /// "Don't", "use", "must".
    Directive,
    /// "In this repo".
    Workspace,
    /// "I told you before".
    Reproach,
    /// "FYI".
    Notice,
    /// "Every", "always", "only".
    Universal,
    /// "Our", "here".
    Ours,
    /// "It's how finance does it": a reason that will hold next month too.
    Rationale,
    /// "In all our services".
    Breadth,
    /// "…, not npm".
    Contrast,
    /// "No, that's wrong".
    Correction,
    /// "By hand", "in commit messages": words that rules are often about.
    Practice,
    /// "A few things:", "context:": what follows is the person's own.
    Agenda,
    /// "Could you always": the question mark is only polite.
    Plea,
    /// "Summarise the above": what came before was pasted.
    LookBack,

    // These count against.
    /// "Should we".
    Question,
    /// "Maybe", "what if".
    Hedge,
    /// "The docs say", "add a comment saying": what follows is not the person's own statement.
    Mention,
    /// "Here is the email:".
    Paste,
    /// "Never mind".
    Idiom,
    /// "For now".
    ThisTime,
    /// "We used to".
    Past,
    /// "Always crashes".
    Fault,
    /// "Still", "slow": the sentence may report a fault.
    Symptom,
    /// "The button should": how the thing being built is to behave.
    Feature,
    /// "Fix the test": what follows may only be a term of that task.
    Task,
    /// "Build a parser": so may the sentences that follow.
    NewWork,
    /// "This function", "line 40".
    Particular,
    /// "parser: …", as in a commit's subject or a transcript.
    Label,
}

/// The clauses of its sentence that a cue counts for.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Clause,
    /// Its own and those after it.
    Onward,
    Sentence,
}

impl Cue {
    pub(super) fn weight(self) -> i32 {
        match self {
            Self::StandingTime => 8,
            Self::Remember | Self::Decision | Self::Policy => 7,
            Self::Recurring | Self::Absolute | Self::Habit => 4,
            Self::Preference | Self::GenericRule | Self::Status => 4,
            Self::NearRule => 3,
            Self::Arrangement | Self::GenericSubject | Self::Directive => 2,
            Self::Workspace | Self::Reproach | Self::Notice => 2,
            Self::Universal | Self::Ours | Self::Breadth | Self::Rationale => 1,
            Self::Contrast | Self::Correction | Self::Practice => 1,
            Self::Agenda | Self::Plea | Self::LookBack => 0,
            Self::Task | Self::NewWork | Self::Symptom => -1,
            Self::Particular | Self::Feature => -2,
            Self::Fault => -3,
            Self::Label => -4,
            Self::Past | Self::ThisTime => -6,
            Self::Question | Self::Hedge | Self::Mention | Self::Paste | Self::Idiom => -20,
        }
    }

    pub(super) fn reach(self) -> Reach {
        match self {
            Self::Workspace | Self::Reproach | Self::Symptom => Reach::Sentence,
            Self::Universal | Self::Ours | Self::Breadth | Self::Rationale => Reach::Sentence,
            Self::Contrast | Self::Correction | Self::Practice => Reach::Sentence,
            Self::Notice | Self::Hedge | Self::Mention | Self::Paste | Self::Label => Reach::Onward,
            Self::ThisTime | Self::Past | Self::Feature | Self::Task | Self::NewWork => {
                Reach::Onward
            }
            _ => Reach::Clause,
        }
    }

    /// Whether a statement can be built on it.
    pub(super) fn is_lead(self) -> bool {
        self.weight() > 1
    }

    /// Whether it says in so many words that something is to last.
    pub(super) fn is_explicit(self) -> bool {
        matches!(
            self,
            Self::StandingTime | Self::Remember | Self::Decision | Self::Policy
        )
    }

    /// Whether its words are used up, so that a cue which [yields](Self::yields) is void in them.
    pub(super) fn prevails(self) -> bool {
        self.weight() >= Self::NearRule.weight()
    }

    /// Whether it is void inside a stronger cue, as "today" is in "from today on".
    pub(super) fn yields(self) -> bool {
        let is_hint = (1..ENOUGH).contains(&self.weight())
            && !matches!(self, Self::Workspace | Self::Breadth | Self::Practice);
        is_hint
            || matches!(
                self,
                Self::ThisTime | Self::Symptom | Self::Task | Self::NewWork | Self::Paste
            )
    }

    /// Whether its words only stand around what is stated.
    pub(super) fn is_frame(self) -> bool {
        self.is_explicit()
            || matches!(
                self,
                Self::Workspace | Self::Reproach | Self::Notice | Self::Correction
            )
    }

    /// Whether it marks a clause as being about the work in hand.
    pub(super) fn is_one_off(self) -> bool {
        matches!(self, Self::Task | Self::ThisTime | Self::Question)
    }

    /// Whether it speaks of the people and their ways, so that it cannot be a term of a task.
    pub(super) fn is_personal(self) -> bool {
        self.is_explicit() || matches!(self, Self::Habit | Self::Preference | Self::Recurring)
    }

    /// Whether it hints that its clause is about more than the work in hand.
    pub(super) fn generalises(self) -> bool {
        matches!(self, Self::NearRule | Self::GenericSubject)
            || matches!(self, Self::Ours | Self::Breadth | Self::Practice)
    }

    pub(super) fn gives_order(self) -> bool {
        matches!(
            self,
            Self::StandingTime
                | Self::Policy
                | Self::Recurring
                | Self::Absolute
                | Self::Habit
                | Self::Preference
                | Self::GenericRule
                | Self::Directive
        )
    }
}
