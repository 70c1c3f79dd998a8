//! Reads the layout of a SPIR-V type from its decorations.
//!
//! The result has `hlsl` types, but for what that dialect cannot say: unbounded and specialized
//! arrays, pointers and opaque types stay as they are.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shale_define::{Name, Signedness, SymbolTable, Type};
use shale_hlsl::{
    self as hlsl,
    layout::{Layout, Parts},
};
use shale_spv::{self as spv, Annotations, ArrayType, MatrixType, Operand, spirv::Decoration};

/// SPIR-V's own limit on the nesting of structs.
const DEEPEST: usize = 255;

/// How the matrices in a member lie: their stride, and whether SPIR-V's columns are contiguous.
type MatrixLayout = Option<(u32, bool)>;

type Laid<'c> = Result<Rc<Layout<'c>>, String>;

pub struct Layouts<'c> {
    pub symbols: SymbolTable<'c>,
    /// The structs that have been seen behind pointers.
    pub pointees: Vec<spv::Struct<'c>>,
    structs: FxHashMap<spv::Struct<'c>, Rc<Layout<'c>>>,
}

/// The value of a constant, or the default of a specialization constant.
pub fn default_of<'c>(operand: Operand<'c>, symbols: &SymbolTable<'c>) -> Option<u32> {
    let global = || symbols.get::<spv::Global>(operand.as_symbol()?)?.number()?.as_int();
    operand.as_int().or_else(global)?.try_into().ok()
}

fn sequence<'c>(
    ty: Type<'c>,
    size: u32,
    count: u32,
    stride: u32,
    element: Rc<Layout<'c>>,
) -> Rc<Layout<'c>> {
    Rc::new(Layout { ty, size, align: 1, parts: Parts::Sequence { count, stride, element } })
}

/// An array of no fixed length has no size, and stands for enough elements to show every way in
/// which one can lie in a row.
pub fn open_array<'c>(ty: Type<'c>, stride: u32, element: Rc<Layout<'c>>) -> Rc<Layout<'c>> {
    sequence(ty, 0, hlsl::layout::ROW, stride, element)
}

/// A struct of these members, each with its name and its offset.
pub fn structure<'c>(
    context: shale_define::Context<'c>,
    name: &str,
    members: Vec<(String, u32, Rc<Layout<'c>>)>,
) -> Rc<Layout<'c>> {
    let intern = |text: &str| {
        Name(shale_define::Attribute::string(context, text).as_str().unwrap_or_default())
    };
    let declared =
        members.iter().map(|(name, _, it)| hlsl::Member::new(context, intern(name), it.ty, None));
    let ty = *hlsl::Struct::new(context, intern(name), declared.collect());
    let size = members.iter().map(|(_, offset, it)| offset.saturating_add(it.size)).max();
    let parts = Parts::Members(members.into_iter().map(|(_, offset, it)| (offset, it)).collect());
    Rc::new(Layout { ty, size: size.unwrap_or(0), align: 1, parts })
}

pub fn text(name: Option<&[u8]>) -> String {
    String::from_utf8_lossy(name.unwrap_or_default()).into_owned()
}

/// A scalar, or a vector whose lanes are `stride` apart if not side by side.
fn number(ty: Type, stride: Option<u32>) -> Rc<Layout> {
    let scalar = match (ty.scalar().signedness(), ty.scalar().width()) {
        (Some(Signedness::Signless), Some(bits @ 2..)) => {
            Type::integer(ty.context(), bits, Signedness::Unsigned)
        }
        _ => ty.scalar(),
    };
    let size = scalar.width().map_or(8, |bits| if bits == 1 { 4 } else { bits.div_ceil(8) });
    let lane = Rc::new(Layout { ty: scalar, size, align: size, parts: Parts::None });
    let Some((lanes, _)) = ty.as_vector() else { return lane };
    let (count, stride) = (lanes as u32, stride.unwrap_or(size));
    sequence(
        ty.with_scalar(scalar),
        (count - 1).saturating_mul(stride).saturating_add(size),
        count,
        stride,
        lane,
    )
}

/// HLSL's rows are SPIR-V's columns.
fn matrix(ty: MatrixType, layout: MatrixLayout) -> Rc<Layout> {
    let (line, rows, columns) =
        (number(ty.column(), None), ty.columns(), ty.column().lanes() as u32);
    let (stride, row_major) = layout.unwrap_or((line.size, true));
    if ![rows, columns].iter().all(|count| (2..=4).contains(count)) {
        return number(*ty, None);
    }
    let ty = *hlsl::Matrix::new(ty.context(), rows, columns, line.ty.scalar(), row_major);
    match row_major {
        true => sequence(ty, rows.saturating_mul(stride), rows, stride, line),
        false => sequence(
            ty,
            columns.saturating_mul(stride),
            rows,
            line.scalar_size(),
            number(line.ty, Some(stride)),
        ),
    }
}

impl<'c> Layouts<'c> {
    pub fn new(symbols: SymbolTable<'c>) -> Self {
        Self { symbols, pointees: Vec::new(), structs: FxHashMap::default() }
    }

    pub fn of(&mut self, ty: Type<'c>) -> Laid<'c> {
        self.nested(ty, None, 0)
    }

    fn nested(&mut self, ty: Type<'c>, matrices: MatrixLayout, depth: usize) -> Laid<'c> {
        if depth > DEEPEST {
            return Err(format!("its type is nested more than {DEEPEST} deep"));
        } else if let Some(declared) = spv::Struct::of_type(ty, &self.symbols) {
            return self.structure(declared, depth);
        } else if let Some(array) = ty.cast::<ArrayType>() {
            let element = self.nested(array.element(), matrices, depth + 1)?;
            let stride = array.stride().unwrap_or(element.size);
            let count = array.length().and_then(|it| default_of(it, &self.symbols));
            return Ok(match count.filter(|&count| count > 0) {
                Some(count) => {
                    let ty = *hlsl::Array::new(ty.context(), count, element.ty);
                    sequence(ty, count.saturating_mul(stride), count, stride, element)
                }
                None => open_array(ty, stride, element),
            });
        }
        let pointee = ty.cast().map(spv::PointerType::pointee);
        self.pointees.extend(pointee.and_then(|it| spv::Struct::of_type(it, &self.symbols)));
        Ok(ty.cast().map_or_else(|| number(ty, None), |it| matrix(it, matrices)))
    }

    fn structure(&mut self, declared: spv::Struct<'c>, depth: usize) -> Laid<'c> {
        if let Some(known) = self.structs.get(&declared) {
            return Ok(Rc::clone(known));
        }
        let mut members = Vec::new();
        for spv::Member { ty, annotations } in declared.members() {
            let stride = annotations.literal(Decoration::MatrixStride);
            let matrices = stride.map(|stride| (stride, !annotations.has(Decoration::RowMajor)));
            let offset = annotations.literal(Decoration::Offset).unwrap_or(0);
            members.push((text(annotations.name), offset, self.nested(ty, matrices, depth + 1)?));
        }
        let name = Annotations::of(declared).name.or(Some(declared.symbol().bytes()));
        let layout = structure(declared.context(), &text(name), members);
        self.structs.insert(declared, Rc::clone(&layout));
        Ok(layout)
    }
}
