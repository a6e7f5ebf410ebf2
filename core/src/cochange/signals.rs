//! The inputs (features) of the models. All of them come from paths and times.
//!
//! `shortlist` measures those of the ranking, and `weights.in` holds their fitted weights.
//! `omissions` measures those of a whole change, which `forest.in` refers to by position.

/// Declares a struct of `f64` signals. The same type holds their values and their weights.
macro_rules! signals {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name {
            $($(#[$doc])* pub $field: f64,)+
        }

        impl $name {
            pub const NAMES: &[&str] = &[$(stringify!($field)),+];

            pub fn values(&self) -> Vec<f64> {
                vec![$(self.$field),+]
            }

            /// Reads values in the order of [`Self::NAMES`]. Missing ones are zero.
            pub fn from_values(values: &[f64]) -> Self {
                let mut values = values.iter().copied();
                Self { $($field: values.next().unwrap_or_default(),)+ }
            }

            pub fn weighted_sum(&self, weights: &Self) -> f64 {
                0.0 $(+ self.$field * weights.$field)+
            }
        }
    };
}

signals! {
    /// The inputs of the first stage, which puts the subject's partners in order.
    PartnerSignals {
        /// The share of the subject's latest changes that included the partner.
        habit,
        /// Like `habit`, but changes with few files count for more.
        focused_habit,
        /// The logarithm of the evidence behind `focused_habit`, as an amount and not a share.
        amount,
        /// The logarithm of the shared changes of any age, which fade slowly.
        lasting,
        /// The logarithm of the plain number of shared changes.
        shared,
        /// The share of the subject's changes in about the last hour that included the partner.
        burst,
        /// The logarithm of the number of files in the smallest shared change.
        loosest,
        /// The logarithm of how many of the partner's own latest changes included the subject.
        returned,
        /// The share of the partner's latest changes in which no other file changed.
        loner,
        /// The logarithm of the partner's activity in about the last half day.
        hot,
        /// The same for the last month, counting for more when shared evidence is thin.
        active_when_thin,
        /// The logarithm of the partner's age in days.
        age,
        /// The logarithm of how often the partner changes with other files in the subject's folder.
        with_folder,
        /// How alike the two paths are, judged by the rare words that they share.
        likeness,
        /// Like `likeness`, but counting for more when shared evidence is thin.
        likeness_when_thin,
        /// Like `likeness`, but counting for more when the subject has little history.
        likeness_when_young,
        /// This and the next two are 1 if the paths agree in that respect, and otherwise 0.
        same_extension,
        same_folder,
        same_top_folder,
    }
}

signals! {
    /// The inputs of the second stage, which turns a partner's standing into a chance.
    ///
    /// Only `standing` differs between the partners of one subject, so this stage never changes
    /// their order.
    ChanceSignals {
        /// The result of the first stage: the weighted sum of the partner's signals.
        standing,
        /// The standings of all partners, combined by log-sum-exp.
        rivals,
        /// This and the next five repeat values of the partner with the highest standing.
        best_standing,
        best_habit,
        best_shared,
        best_returned,
        best_amount,
        best_hot,
        /// The logarithm of how many of the subject's latest changes in a row included that partner.
        best_streak,
        /// The logarithm of the days since that partner last changed.
        best_idle,
        /// The share of the subject's latest changes in which no other file changed.
        alone,
        /// The logarithm of the usual number of files in the subject's changes.
        usual_size,
        /// The logarithm of the subject's number of changes.
        changes,
        /// The logarithm of the subject's activity in about the last hour.
        burst,
        /// Always 1, so that its weight is the intercept.
        constant,
    }
}

signals! {
    /// The inputs that say whether a finished change has left out a file, the candidate. Its *best
    /// file* is the changed file that gives it the highest score.
    OmissionSignals {
        /// The number of changed files that have a history.
        files,
        /// The candidate's scores as a partner of each changed file, joined as `related` does.
        joined_score,
        best_score,
        second_score,
        mean_score,
        /// The highest joined score of any other candidate.
        best_rival,
        /// The sum of the squares of the other candidates' joined scores.
        rivals,
        /// The best file's number of changes.
        changes,
        /// The share of all of those that included the candidate.
        lifetime_share,
        /// The same share of about the last three.
        latest_share,
        /// The same share of about the last ten, where changes with few files count for more.
        focused_share,
        /// How many of the latest in a row included the candidate.
        streak,
        /// The highest score among the best file's partners that are in the change.
        accompanied,
        /// 1 if the best file is a test, and otherwise 0.
        of_test,
        /// The candidate's share of past changes, each weighted by the cube of its Jaccard
        /// similarity to this one.
        alike_share,
        /// The evidence behind `alike_share`, as an amount.
        alike_amount,
        /// This and the next are like those two, with the plain similarity.
        overlapping_share,
        overlapping_amount,
        /// The candidate's share of the past changes that had all of this one's files.
        containing_share,
        /// The past changes of exactly these files and the candidate.
        same_with,
        /// The past changes of exactly these files.
        same_without,
        /// The mean score of the changed files as partners of the candidate.
        returned,
        /// The highest score among the candidate's own partners that are not in the change.
        wants_another,
    }
}
