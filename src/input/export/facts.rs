//! Reads cluster facts. People type them, so every key and value is checked.

use jiff::civil::Date;

use crate::estate::json::duplicate_keys;
use crate::estate::{
    Author, Document, FactsKind, Members, Outline, Provenance, ResourceId, Value, as_flag,
    is_among, snapshot,
};
use crate::source::Notice;
use crate::spelling::{key_hint, nearest, suggestion};

/// Microsoft advises at most 1,200 controllers in a domain.
const LONGEST_LIST: usize = 2000;

#[derive(Clone, Copy)]
enum Form {
    Text,
    /// Text, which is read as a date where it is needed.
    Date,
    Flag,
    Count,
    Measure,
    /// A path, whose backslashes JSON wants doubled.
    Path,
    /// A computer's name, or several parted by commas.
    Host,
    Address,
    List(&'static Form),
    Word(&'static [&'static str]),
    Section(&'static [(&'static str, Form)]),
    /// A path, or a [`SHARE`] section.
    Share,
    /// Checked where it is read.
    Any,
}

const HOSTS: Form = Form::List(&Form::Host);

const KIND: Form = Form::Word(&[FactsKind::HpcPack.key(), FactsKind::CycleCloud.key()]);

const HPC_PACK: &[(&str, Form)] = &[
    ("$schema", Form::Any),
    ("kind", KIND),
    ("schemaVersion", Form::Any),
    ("name", Form::Text),
    ("collectedAt", Form::Date),
    ("source", Form::Word(&["collector", "typed"])),
    ("version", Form::Any),
    ("headNodes", HOSTS),
    ("highAvailability", Form::Word(&["none", "built-in", "service-fabric", "failover-cluster"])),
    ("shares", Form::Section(SHARES)),
    ("growShrink", Form::Section(GROW_SHRINK)),
    ("directory", Form::Section(DIRECTORY)),
    ("nodes", Form::Section(&[("compute", Form::Count), ("azure", Form::Count)])),
    ("nodeGroups", Form::List(&Form::Section(NODE_GROUP))),
    ("database", Form::Section(DATABASE)),
    ("certificate", Form::Section(&[("expiresAt", Form::Date), ("selfSigned", Form::Flag)])),
    ("benchmarks", Form::Section(BENCHMARKS)),
];

const SHARES: &[(&str, Form)] = &[
    ("REMINST", Form::Share),
    ("HpcServiceRegistration", Form::Share),
    ("Runtime$", Form::Share),
    ("CcpSpoolDir", Form::Share),
    ("Diagnostics", Form::Share),
    ("TraceRepository", Form::Share),
];

const SHARE: &[(&str, Form)] =
    &[("path", Form::Path), ("dfsTargets", Form::List(&Form::Path)), ("clustered", Form::Flag)];

const GROW_SHRINK: &[(&str, Form)] = &[
    ("EnableGrowShrink", Form::Flag),
    ("scriptScheduled", Form::Flag),
    ("cycleCloudAutoscale", Form::Flag),
    ("UseManagedIdentity", Form::Flag),
    ("servicePrincipal", Form::Flag),
    ("ExcludeNodeGroups", Form::Any),
    ("ExtraNodesGrowRatio", Form::Any),
    ("GrowByMin", Form::Any),
    ("GrowInterval", Form::Any),
    ("GrowOnlyFullySatisfied", Form::Any),
    ("GrowThreshold", Form::Any),
    ("GrowTimeout", Form::Any),
    ("IdleNodePool", Form::Any),
    ("NodeCoolDownTime", Form::Any),
    ("ParamSweepTasksPerCore", Form::Any),
    ("ShrinkIdleTimes", Form::Any),
    ("ShrinkInterval", Form::Any),
    ("SoaJobGrowThreshold", Form::Any),
    ("SoaRequestsPerCore", Form::Any),
    ("TasksPerResourceUnit", Form::Any),
];

const DIRECTORY: &[(&str, Form)] = &[
    ("domain", Form::Text),
    ("domainControllers", HOSTS),
    ("dnsServers", Form::List(&Form::Address)),
    ("entraIntegration", Form::Flag),
];

const NODE_GROUP: &[(&str, Form)] =
    &[("name", Form::Text), ("nodes", Form::Count), ("azure", Form::Count)];

const DATABASE: &[(&str, Form)] = &[
    ("servers", Form::List(&Form::Text)),
    ("kind", Form::Word(&["head-node", "remote", "azure-sql"])),
    ("edition", Form::Text),
    ("clustered", Form::Flag),
    ("schedulerSizeMB", Form::Count),
    ("tasks", Form::Count),
    ("TtlCompletedJobs", Form::Count),
];

const BENCHMARKS: &[(&str, Form)] = &[
    ("interconnect", Form::Word(&["gige", "10gige", "ddr-infiniband", "qdr-infiniband"])),
    ("throughputMBps", Form::Measure),
    ("latencyMicroseconds", Form::Measure),
];

const CYCLECLOUD: &[(&str, Form)] = &[
    ("$schema", Form::Any),
    ("kind", KIND),
    ("schemaVersion", Form::Any),
    ("name", Form::Text),
    ("mounts", Form::Section(MOUNTS)),
    ("accounting", Form::Text),
    ("partitions", Form::List(&Form::Section(PARTITION))),
];

const MOUNTS: &[(&str, Form)] =
    &[("sched", Form::Text), ("shared", Form::Text), ("others", Form::List(&Form::Text))];

const PARTITION: &[(&str, Form)] = &[
    ("name", Form::Text),
    ("size", Form::Text),
    ("maxNodes", Form::Count),
    ("spot", Form::Flag),
    ("zones", Form::List(&Form::Count)),
];

/// The kind that a `kind` names, or nearly names.
fn meant_kind(text: &str) -> Option<FactsKind> {
    let is_meant =
        |kind: &FactsKind| nearest(text.trim(), [kind.key()]).is_some_and(|(_, is_close)| is_close);
    FactsKind::ALL.into_iter().find(is_meant)
}

/// Also true of facts whose `kind` is mistyped or missing, so that they get a proper error.
pub fn claims_to_be(outline: &Outline<'_>) -> bool {
    let is_named_so = match outline.text("kind").and_then(|it| meant_kind(&it)) {
        // A workload has this kind too, in what others make of our output.
        Some(FactsKind::CycleCloud) => {
            CYCLECLOUD.iter().any(|(key, _)| *key != "kind" && outline.has(key))
        }
        kind => kind.is_some(),
    };
    // A cluster in one of our reports has `name` and `headNodes` too.
    let lists_heads = outline.has("headNodes") && outline.has("name") && !outline.has("resource");
    is_named_so || !outline.has("id") && (outline.has("growShrink") || lists_heads)
}

pub fn read(body: Value) -> Result<Document, Notice> {
    let version = body.get("schemaVersion").filter(|version| !version.is_null());
    snapshot::check_version(version, "cluster facts")?;
    let kind = body.get_str("kind").and_then(meant_kind).unwrap_or(FactsKind::HpcPack);
    let keys = if kind == FactsKind::HpcPack { HPC_PACK } else { CYCLECLOUD };
    let body = checked(&body, Form::Section(keys), "")?;
    let required = |key| {
        let text = body.get_str(key).map(str::trim).filter(|text| !text.is_empty());
        text.ok_or_else(|| {
            Notice::at(body.span.as_ref(), format_args!("cluster facts need a `{key}`"))
        })
    };
    required("kind")?;
    let date = |value: &Value| day(value).ok_or_else(|| not_a_date("collectedAt", value));
    let is_collected = body
        .get_str("source")
        .is_some_and(|source| source.trim().eq_ignore_ascii_case("collector"));
    let provenance = Provenance::Stated {
        author: if is_collected { Author::Collector } else { Author::Typed },
        collected_at: body.get("collectedAt").filter(|it| !it.is_null()).map(date).transpose()?,
    };
    let id = ResourceId::new(&format!("{}/{}", kind.key(), required("name")?));
    Ok(Document { id, provenance, body })
}

/// What to say of facts that can be used, though not in every part.
pub fn warnings(facts: &Document) -> Vec<Notice> {
    const EXPIRY: &str = "certificate.expiresAt";
    let expiry = facts.get(EXPIRY).found().known();
    let unreadable = expiry.filter(|value| value.is_known() && day(value).is_none());
    let mut warnings = duplicate_keys::warnings(&facts.body, "it is taken as unknown");
    warnings.extend(unreadable.map(|value| not_a_date(EXPIRY, value)));
    warnings
}

/// The day with which an ISO 8601 date or time begins.
fn day(value: &Value) -> Option<Date> {
    value.as_str()?.trim().get(..10)?.parse().ok()
}

fn not_a_date(path: &str, value: &Value) -> Notice {
    const LONGEST_QUOTE: usize = 40;
    let written: String = value.label().unwrap_or_default().chars().take(LONGEST_QUOTE).collect();
    let message = format_args!("`{path}` must be a date such as 2026-11-30, not \"{written}\"");
    Notice::at(value.span.as_ref(), message)
}

/// The value in its one canonical form.
fn checked(value: &Value, form: Form, path: &str) -> Result<Value, Notice> {
    let expect = |fits: bool, expected: &str| match fits {
        true => Ok(value.clone()),
        false => Err(Notice::at(value.span.as_ref(), format_args!("`{path}` must be {expected}"))),
    };
    match form {
        _ if value.is_null() || value.as_unknown().is_some() => Ok(value.clone()),
        Form::Any => Ok(value.clone()),
        Form::Text => expect(value.as_str().is_some(), "text"),
        Form::Date => expect(value.as_str().is_some(), r#"a date in quotes, such as "2026-11-30""#),
        Form::Flag => expect(as_flag(value).is_some(), "true or false"),
        Form::Count => expect(value.as_measure().is_some_and(|it| it.fract() == 0.0), "a count"),
        Form::Measure => expect(value.as_measure().is_some(), "a number that is not negative"),
        Form::Word(words) => {
            let word = value.as_str().unwrap_or_default().trim();
            expect(
                is_among(word, words),
                &format!("one of {}{}", words.join(", "), suggestion(word, words.iter().copied())),
            )
        }
        Form::Path => expect(
            value.as_str().is_some_and(|path| !path.trim().contains(char::is_control)),
            r#"a path with each backslash doubled, such as "\\\\server\\share""#,
        ),
        Form::Host => expect(
            value.as_str().is_some_and(|names| names.split(',').all(is_host)),
            r#"a list of computer names, such as ["hn01", "hn02"]"#,
        ),
        Form::Address => expect(
            value.as_str().is_some_and(|it| it.trim().parse::<std::net::IpAddr>().is_ok()),
            r#"a list of IP addresses, such as ["10.0.0.4", "10.0.0.5"]"#,
        ),
        Form::List(item) => {
            // PowerShell writes a list of one as its item.
            let items = value.as_array().unwrap_or(std::slice::from_ref(value));
            let names = |it: &Value| it.as_str().map_or(1, |text| text.split(',').count());
            let is_short = items.iter().map(names).sum::<usize>() <= LONGEST_LIST;
            expect(is_short, &format!("a list of at most {LONGEST_LIST}"))?;
            let items = items.iter().map(|it| checked(it, *item, path));
            Ok(value.replaced_by(Value::array(items.collect::<Result<Vec<_>, _>>()?)))
        }
        Form::Share if value.as_object().is_some() => section(value, SHARE, path),
        Form::Share => checked(value, Form::Path, path),
        Form::Section(keys) => match from_rows(value) {
            Some(rows) => section(&value.replaced_by(rows), keys, path),
            None => section(&expect(value.as_object().is_some(), "an object")?, keys, path),
        },
    }
}

/// `hn01 hn02` and `System.Object[]` are what PowerShell makes of a list below its `-Depth`.
fn is_host(name: &str) -> bool {
    name.trim()
        .chars()
        .all(|c| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER || "-_.:".contains(c))
}

fn section(object: &Value, keys: &[(&str, Form)], path: &str) -> Result<Value, Notice> {
    let within = if path.is_empty() { String::new() } else { format!("{path}.") };
    let mut members = Members::default();
    for (key, member) in object.members() {
        let problem = |problem: String| Err(Notice::at(member.span.as_ref(), problem));
        let Some((name, form)) = keys.iter().find(|it| it.0.eq_ignore_ascii_case(key.trim()))
        else {
            let hint = key_hint(key, &Vec::from_iter(keys.iter().map(|(name, _)| *name)));
            return problem(format!("cluster facts have no key `{within}{key}`{hint}"));
        };
        let value = checked(member, *form, &format!("{within}{name}"))?;
        if members.insert((*name).into(), value).is_some() {
            return problem(format!("`{within}{name}` is given twice"));
        }
    }
    Ok(object.replaced_by(members.into()))
}

/// `Get-HpcClusterProperty` prints its settings as rows of `Name` and `Value`.
fn from_rows(rows: &Value) -> Option<Value> {
    let pairs =
        rows.as_array()?.iter().map(|row| Some((row.get_str("Name")?, row.get("Value")?.clone())));
    Some(Value::object(pairs.collect::<Option<Vec<_>>>()?))
}
