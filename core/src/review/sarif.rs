//! SARIF 2.1.0, the format of code-scanning tools. A review can be written in it, and a scanner's
//! results are read from it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Change, Check, Finding, Level, Review};
use crate::item::distinct;
use crate::spelled::Spelled;

/// The bytes of a path that are percent-encoded in a URI.
const URI_ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

/// Writes the review as a SARIF log. `version` is Pathlore's own.
pub fn sarif(review: &Review, version: &str) -> Value {
    let findings = &review.findings;
    let rules: Value = distinct(
        findings
            .iter()
            .map(|finding| (rule_id(finding), finding.check)),
    )
    .into_iter()
    .map(|(id, check)| json!({ "id": id, "shortDescription": { "text": check.label() } }))
    .collect();
    let results: Value = findings.iter().map(write_result).collect();
    let gaps: Value = review
        .gaps()
        .iter()
        .map(|gap| json!({ "level": "error", "message": message(gap) }))
        .collect();

    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Pathlore", "version": version, "rules": rules } },
            "invocations": [{
                "executionSuccessful": !review.partial,
                "toolExecutionNotifications": gaps,
            }],
            "results": results,
        }],
    })
}

fn write_result(finding: &Finding) -> Value {
    let uri = utf8_percent_encode(finding.file.relative(), URI_ESCAPED).to_string();
    // GitHub does not show a result that lacks a line.
    let line = finding.line.unwrap_or(1);

    json!({
        "ruleId": rule_id(finding),
        "level": finding.level,
        "message": message(&finding.message),
        "locations": [{
            "physicalLocation": {
                "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" },
                "region": { "startLine": line },
            },
        }],
        "properties": { "analyst": finding.analyst, "item": finding.item },
    })
}

fn rule_id(finding: &Finding) -> String {
    match (finding.check, &finding.item, &finding.analyst) {
        (Check::Rule, Some(item), _) => format!("rule/{item}"),
        (Check::Requires, Some(item), _) => format!("requires/{item}"),
        (Check::Analyst, _, Some(analyst)) => format!("analyst/{analyst}"),
        (check, ..) => check.as_str().to_owned(),
    }
}

/// Escapes brackets, which would make a link in a SARIF message.
fn message(text: &str) -> Value {
    let escaped = text
        .replace('\\', r"\\")
        .replace('[', r"\[")
        .replace(']', r"\]");
    json!({ "text": escaped })
}

/// Why a scanner's output gave no findings.
#[derive(Debug)]
pub enum ScanError {
    NotSarif,
    /// The log says that the scan failed, so a lack of results does not mean that all is well.
    Unsuccessful,
}

/// Reads the results that lie within the change from a scanner's output. `root` is the folder of
/// the checkout, which is removed from absolute paths.
pub fn scanner_findings(
    output: &str,
    change: &Change,
    root: &str,
) -> Result<Vec<Finding>, ScanError> {
    let without_bom = output.trim_start_matches('\u{FEFF}');
    let log: Value = serde_json::from_str(without_bom).map_err(|_| ScanError::NotSarif)?;
    let runs = log["runs"].as_array().ok_or(ScanError::NotSarif)?;

    let mut findings = Vec::new();
    for run in runs {
        if run["invocations"][0]["executionSuccessful"] == false {
            return Err(ScanError::Unsuccessful);
        }
        for result in run["results"].as_array().into_iter().flatten() {
            findings.extend(read_result(result, change, root));
        }
    }
    Ok(findings)
}

fn read_result(result: &Value, change: &Change, root: &str) -> Option<Finding> {
    let location = &result["locations"][0]["physicalLocation"];
    let uri = location["artifactLocation"]["uri"].as_str()?;
    let uri = percent_decode_str(uri).decode_utf8_lossy();
    let file = uri.trim_start_matches("file://");
    let file = file.strip_prefix(root).unwrap_or(file);
    let line = location["region"]["startLine"]
        .as_u64()
        .and_then(|line| line.try_into().ok());

    let level = Level::from_severity(result["level"].as_str().unwrap_or_default());
    let rule_and_text: Vec<_> = [&result["ruleId"], &result["message"]["text"]]
        .into_iter()
        .filter_map(Value::as_str)
        .collect();
    Finding::in_change(change, file, line, level, &rule_and_text.join(": "))
}
