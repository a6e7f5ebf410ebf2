//! The slider under the picture, which shows the coupling as it was on an earlier day.
//!
//! The slider's values are day numbers, counted from the Unix epoch.

use leptos::prelude::*;
use pathlore_core::api::Status;
use pathlore_core::t;
use pathlore_core::time::{DAY, Timestamp};

use super::scene::Scene;
use crate::data::remote::Remote;

/// Draws nothing unless the recorded work spans at least two days.
#[component]
pub(super) fn TimeSlider(scene: Scene) -> impl IntoView {
    let status = expect_context::<Remote<Status>>();
    let days_with_work = Memo::new(move |_| {
        let work = status.get()?.work.clone()?;
        let first_day = day_of(work.first?);
        let last_day = day_of(work.latest?);
        (first_day < last_day).then_some((first_day, last_day))
    });

    move || {
        let (first_day, last_day) = days_with_work.get()?;
        Some(view! { <Slider scene first_day last_day /> })
    }
}

#[component]
fn Slider(scene: Scene, first_day: i64, last_day: i64) -> impl IntoView {
    let shown_time = Memo::new(move |_| scene.settings.query.read().at);
    let shown_day = move || shown_time.get().map_or(last_day, day_of).to_string();
    let shown_date = move || match shown_time.get() {
        Some(time) => time.date(),
        None => t!("time-latest"),
    };

    let slide = move |event| {
        // The last day stands for the present, which the query leaves out.
        let past_day = event_target_value(&event)
            .parse()
            .ok()
            .filter(|&day| day < last_day);
        scene
            .settings
            .change_query(|query| query.at = past_day.map(end_of_day));
    };

    let first_date = Timestamp::from_seconds(first_day * DAY).date();
    view! {
        <label class="timeline">
            <span class="muted">{first_date}</span>
            <input
                type="range"
                aria-label=t!("time-slider")
                aria-valuetext=shown_date
                min=first_day
                max=last_day
                prop:value=shown_day
                on:input=slide
            />
            <strong>{shown_date}</strong>
        </label>
    }
}

fn day_of(time: Timestamp) -> i64 {
    time.seconds() / DAY
}

fn end_of_day(day: i64) -> Timestamp {
    Timestamp::from_seconds((day + 1) * DAY - 1)
}
