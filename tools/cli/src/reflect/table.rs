//! The report as text, in columns.

use std::{fmt, io::Write};

use tabwriter::TabWriter;

use super::{AddressTable, EntryPoint, Member, Reflection, Resource};

/// Cells with tabs between them.
type Rows = Vec<String>;

fn section(out: &mut fmt::Formatter, title: &str, header: &str, rows: Rows) -> fmt::Result {
    if rows.is_empty() {
        return Ok(());
    }
    let mut columns = TabWriter::new(Vec::new()).padding(2).minwidth(0);
    writeln!(columns, "{header}\n{}", rows.join("\n")).map_err(|_| fmt::Error)?;
    let text = columns.into_inner().map_err(|_| fmt::Error)?;
    writeln!(out, "{title}")?;
    String::from_utf8_lossy(&text)
        .lines()
        .try_for_each(|line| writeln!(out, "  {}", line.trim_end()))?;
    writeln!(out)
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or_default(|it| it.to_string())
}

fn number(value: &Option<u32>) -> String {
    value.map_or("?".to_owned(), |it| it.to_string())
}

fn brackets(lengths: &[Option<u32>]) -> String {
    let each = |length: &Option<u32>| {
        if *length == Some(0) { "[]".to_owned() } else { format!("[{}]", number(length)) }
    };
    lengths.iter().map(each).collect()
}

fn entry_row(entry: &EntryPoint) -> String {
    let ids = entry.workgroup_size_ids.unwrap_or_default();
    let side = |(size, id): (&Option<u32>, Option<u32>)| {
        number(size) + &cell(id.map(|id| format!(" (constant {id})")))
    };
    let sides = Vec::from_iter(entry.workgroup_size.iter().flatten().zip(ids).map(side));
    format!("{}\t{}\t{}", entry.name, entry.stage, sides.join(" x "))
}

fn resource_row(resource: &Resource) -> String {
    let Resource { name, ty, .. } = resource;
    let register =
        resource.register.iter().cloned().chain(resource.space.map(|it| format!("space{it}")));
    let kind = serde_json::to_value(resource.kind).ok();
    let notes = [
        resource.counter_of.as_ref().map(|owner| format!("counter of {owner}")),
        resource.in_address_table.then(|| "in an address table".to_owned()),
        resource.used_by.is_empty().then(|| "unused".to_owned()),
    ];
    format!(
        "{}\t{}\t{}\t{}\t{name}{}\t{ty}\t{}",
        cell(resource.set),
        cell(resource.binding),
        Vec::from_iter(register).join(", "),
        cell(kind.as_ref().and_then(|it| it.as_str())).replace('_', " "),
        brackets(&resource.array),
        Vec::from_iter(notes.into_iter().flatten()).join(", "),
    )
}

/// The members of a struct that lies from `start` to `end`, with a row for each gap. An array shows
/// its first element.
fn member_rows(members: &[Member], start: u64, end: u64, depth: usize, rows: &mut Rows) {
    let indent = "  ".repeat(depth);
    let gap = |from: u64, to: u64| {
        (from < to).then(|| format!("{from}\t{}\t\t{indent}(padding)\t", to - from))
    };
    let mut sorted = Vec::from_iter(members);
    sorted.sort_by_key(|member| member.offset);
    let mut free = start;
    for member in sorted {
        let at = start + u64::from(member.offset);
        rows.extend(gap(free, at));
        let strides =
            Vec::from_iter(member.strides.iter().chain(&member.matrix_stride).map(u32::to_string));
        let stride = member.strides.last().copied();
        let spare =
            stride.zip(member.element_size).map(|(stride, size)| stride.saturating_sub(size));
        let spare = spare.filter(|&spare| spare > 0 && member.members.is_empty());
        let declaration = format!("{} {}{}", member.ty, member.name, brackets(&member.array));
        rows.push(format!(
            "{at}\t{}\t{}\t{indent}{}{}\t{}",
            cell(Some(member.size).filter(|&size| size > 0)),
            strides.join(", "),
            if member.row_major { "row_major " } else { "" },
            declaration.replace(" [", "["),
            cell(spare.map(|spare| format!("({spare} of padding in each)"))),
        ));
        if !member.members.is_empty() {
            member_rows(
                &member.members,
                at,
                at + u64::from(stride.unwrap_or(member.size)),
                depth + 1,
                rows,
            );
        }
        free = free.max(at + u64::from(member.size));
    }
    rows.extend(gap(free, end));
}

fn block(out: &mut fmt::Formatter, title: String, members: &[Member], size: u32) -> fmt::Result {
    let mut rows = Rows::new();
    member_rows(members, 0, size.into(), 0, &mut rows);
    let title = if size == 0 { title } else { format!("{title}, {size} bytes") };
    section(out, &title, "offset\tsize\tstride\tmember\t", rows)
}

fn address_table(out: &mut fmt::Formatter, table: &AddressTable) -> fmt::Result {
    let AddressTable { set, binding, size_offset, .. } = table;
    let rows = table.slots.iter().map(|slot| match slot.is_array {
        true => format!("{}\t\tthe slots of {}[]", slot.offset, slot.name),
        false => {
            format!("{}\t{}\t{}", slot.offset, slot.offset.saturating_add(*size_offset), slot.name)
        }
    });
    let title = format!("Address table for set {binding}, at set {set}, binding {binding}");
    section(out, &title, "address at\tsize at\tof", rows.collect())
}

impl fmt::Display for Reflection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let entries = self.entry_points.iter().map(entry_row);
        section(out, "Entry points", "name\tstage\tworkgroup", entries.collect())?;
        let resources = self.resources.iter().chain(&self.push_constants);
        let header = "set\tbinding\tregister\tkind\tname\ttype\t";
        section(out, "Resources", header, resources.clone().map(resource_row).collect())?;
        for Resource { name, ty, members, size, .. } in resources {
            block(out, format!("{name}: {ty}"), members, size.unwrap_or(0))?;
        }
        for pointee in &self.pointees {
            block(
                out,
                format!("{}, behind a pointer", pointee.name),
                &pointee.members,
                pointee.size,
            )?;
        }
        self.address_tables.iter().try_for_each(|table| address_table(out, table))?;
        let constants = self
            .specialization_constants
            .iter()
            .map(|it| format!("{}\t{}\t{}\t{}", it.id, it.name, it.ty, it.default));
        section(out, "Specialization constants", "id\tname\ttype\tdefault", constants.collect())?;
        let needs = self.requirements.iter().map(|need| match &need.any_of[..] {
            [] => format!("(nothing known)\t{}", need.cause),
            any_of => format!("{}\t{}", any_of.join(" or "), need.cause),
        });
        section(out, "Vulkan", "needs\tfor", needs.collect())
    }
}
