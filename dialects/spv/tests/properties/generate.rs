//! Makes a module from a list of choices. It is well-formed and structured, and draws instructions,
//! enumerants and decorations from the whole grammar without regard to what they mean.

use shale_spv::binary::Encoder;
use shale_spv::grammar::{Count, Cursor, Enum, Kind, Section, Yields};
use shale_spv::spirv::{Capability, StorageClass};
use shale_spv::{Opcode, Version};

const BODY: Section = Section::Functions;

pub fn module(choices: &[u32]) -> Vec<u32> {
    let mut maker = Maker { choices: choices.iter(), ..Maker::default() };
    let version = Version::v1(maker.below(7) as u8);
    maker.put(Section::Capabilities, Opcode::Capability, &[Capability::Shader as u32]);
    maker.put(Section::MemoryModel, Opcode::MemoryModel, &[0, 1]);
    maker.declarations();
    for _ in 0..=maker.below(2) {
        maker.function();
    }
    maker.out.finish(version)
}

#[derive(Clone, Copy)]
struct Value {
    id: u32,
    ty: u32,
}

#[derive(Default)]
struct Maker<'a> {
    /// Once these run out, every choice is the first.
    choices: std::slice::Iter<'a, u32>,
    out: Encoder,
    types: Vec<u32>,
    constants: Vec<Value>,
    /// All that can be used at this point.
    values: Vec<Value>,
    conditions: Vec<u32>,
    selectors: Vec<u32>,
    void: u32,
    signature: u32,
    block: u32,
}

impl Maker<'_> {
    fn word(&mut self) -> u32 {
        self.choices.next().copied().unwrap_or(0)
    }

    fn below(&mut self, end: usize) -> usize {
        self.word() as usize % end
    }

    fn pick<T: Copy>(&mut self, list: impl Fn(&Self) -> &[T]) -> T {
        let index = self.below(list(self).len());
        list(self)[index]
    }

    fn put(&mut self, section: Section, opcode: Opcode, words: &[u32]) {
        self.out.put(section, opcode, words).unwrap();
    }

    fn define(
        &mut self,
        section: Section,
        opcode: Opcode,
        ty: Option<u32>,
        operands: &[u32],
    ) -> u32 {
        let id = self.out.fresh_id();
        self.put(section, opcode, &[ty.as_slice(), &[id], operands].concat());
        id
    }

    fn text(&mut self) -> Vec<u32> {
        let awkward: [&[u8]; 9] =
            [b"", b"x", b"_", b"7", b"arg0", b"bb1", b"named", b"a b\n\"\\", b"f(i1;"];
        let noise = self.word().to_le_bytes().map(|byte| byte.max(1));
        Encoder::string(awkward.get(self.below(12)).map_or(&noise[..], |it| it)).collect()
    }

    fn annotate(&mut self, id: u32) {
        if self.below(3) == 1 {
            let name = self.text();
            self.put(Section::Names, Opcode::Name, &[&[id], &name[..]].concat());
        }
        if self.below(4) == 1 {
            let opcode =
                [Opcode::Decorate, Opcode::DecorateId, Opcode::DecorateString][self.below(3)];
            let mut cursor = opcode.cursor();
            cursor.advance(id);
            let operands = self.operands(cursor, |it| &it.constants);
            self.put(Section::Annotations, opcode, &[&[id], &operands[..]].concat());
        }
    }

    fn operands(&mut self, mut cursor: Cursor, ids: fn(&Self) -> &[Value]) -> Vec<u32> {
        let mut words = Vec::new();
        while let Some(slot) =
            cursor.peek().filter(|slot| slot.count == Count::One || self.below(2) == 1)
        {
            match slot.kind {
                Kind::String => words.extend(self.text()),
                Kind::Enum(known) => words.push(self.enumerant(known)),
                kind if kind.is_id() => words.push(self.pick(ids).id),
                _ => words.push(self.word()),
            }
            cursor.advance(words[words.len() - 1]);
        }
        words
    }

    fn enumerant(&mut self, known: Enum) -> u32 {
        let one = |this: &mut Self| known.enumerants()[this.below(known.enumerants().len())].value;
        match self.below(8) {
            1 if !known.is_mask() => 60_000 + self.word() % 8,
            2..=4 if known.is_mask() => one(self) | one(self),
            _ => one(self),
        }
    }

    fn constant(&mut self, opcode: Opcode, ty: u32, operands: &[u32]) -> u32 {
        let id = self.define(Section::Globals, opcode, Some(ty), operands);
        if !self.constants.is_empty() {
            self.annotate(id);
        }
        self.constants.push(Value { id, ty });
        id
    }

    fn declarations(&mut self) {
        let ty = |this: &mut Self, opcode, operands: &[u32]| {
            let id = this.define(Section::Globals, opcode, None, operands);
            this.types.push(id);
            id
        };
        self.void = self.define(Section::Globals, Opcode::TypeVoid, None, &[]);
        self.signature = self.define(Section::Globals, Opcode::TypeFunction, None, &[self.void]);
        let (bool, uint) = (ty(self, Opcode::TypeBool, &[]), ty(self, Opcode::TypeInt, &[32, 0]));
        let length = self.constant(Opcode::Constant, uint, &[2]);
        self.conditions = vec![
            self.constant(Opcode::ConstantTrue, bool, &[]),
            self.constant(Opcode::SpecConstantFalse, bool, &[]),
        ];
        for (opcode, shape) in [
            (Opcode::TypeInt, &[32, 1][..]),
            (Opcode::TypeInt, &[64, 1]),
            (Opcode::TypeFloat, &[16]),
            (Opcode::TypeFloat, &[32]),
            (Opcode::TypeFloat, &[64]),
        ] {
            let scalar = ty(self, opcode, shape);
            let lanes = [Opcode::Constant, [Opcode::Constant, Opcode::SpecConstant][self.below(2)]]
                .map(|kind| {
                    let bits = [self.word() >> (32 - shape[0].min(32)), self.word()];
                    self.constant(kind, scalar, &bits[..shape[0].div_ceil(32) as usize])
                });
            self.selectors.extend(lanes.iter().filter(|_| shape == [64, 1]));
            let pair = [(Opcode::TypeVector, 2), (Opcode::TypeArray, length)][self.below(2)];
            let pair = ty(self, pair.0, &[scalar, pair.1]);
            self.constant(Opcode::ConstantComposite, pair, &lanes);
        }
        for _ in 0..self.below(4) {
            let members: Vec<_> =
                (0..self.below(3)).map(|_| self.pick(|it| &it.constants)).collect();
            let record =
                ty(self, Opcode::TypeStruct, &Vec::from_iter(members.iter().map(|it| it.ty)));
            self.annotate(record);
            for member in 0..members.len() as u32 {
                let name = self.text();
                self.put(
                    Section::Names,
                    Opcode::MemberName,
                    &[&[record, member], &name[..]].concat(),
                );
            }
            let parts: Vec<_> = members.iter().map(|it| it.id).collect();
            let (opcode, parts) = [
                (Opcode::ConstantComposite, &parts[..]),
                (Opcode::ConstantNull, &[]),
                (Opcode::Undef, &[]),
            ][self.below(3)];
            let initial = self.constant(opcode, record, parts);
            let class = StorageClass::Private as u32;
            let pointer = ty(self, Opcode::TypePointer, &[class, record]);
            let id =
                self.define(Section::Globals, Opcode::Variable, Some(pointer), &[class, initial]);
            self.annotate(pointer);
            self.annotate(id);
            self.values.push(Value { id, ty: pointer });
        }
        self.values.extend(&self.constants);
    }

    fn function(&mut self) {
        let id = self.define(BODY, Opcode::Function, Some(self.void), &[0, self.signature]);
        self.annotate(id);
        let entry = self.out.fresh_id();
        self.arm(entry, 3);
        self.put(BODY, Opcode::Return, &[]);
        self.put(BODY, Opcode::FunctionEnd, &[]);
    }

    fn open(&mut self, label: u32) {
        self.put(BODY, Opcode::Label, &[label]);
        self.annotate(label);
        self.block = label;
    }

    /// Statements from a new block on. What they define is not visible afterwards.
    fn arm(&mut self, label: u32, depth: u32) {
        let visible = self.values.len();
        self.open(label);
        for _ in 0..self.below(6) {
            match self.below(if depth == 0 { 4 } else { 7 }) {
                0..=3 => self.instruction(),
                4 | 5 => self.selection(depth - 1),
                _ => self.repetition(depth - 1),
            }
        }
        self.values.truncate(visible);
    }

    /// Any instruction for which the verifier has no rule beyond the grammar.
    fn instruction(&mut self) {
        let is_free = |it: &Opcode| {
            let has_rules = it.is_pure()
                || it.is_terminator()
                || it.is_variable()
                || it.is_extended()
                || it.is_continuation();
            let is_special = matches!(
                *it,
                Opcode::Constant
                    | Opcode::Phi
                    | Opcode::Load
                    | Opcode::Store
                    | Opcode::FunctionCall
                    | Opcode::Line
            );
            it.has_op()
                && it.section() == Section::Globals
                && it.yields() != Yields::Id
                && !has_rules
                && !is_special
        };
        let all: Vec<_> = Opcode::all().filter(is_free).collect();
        let opcode = all[self.below(all.len())];
        let operands = self.operands(opcode.cursor(), |it| &it.values);
        if opcode.yields() == Yields::Nothing {
            return self.put(BODY, opcode, &operands);
        }
        let ty = self.pick(|it| &it.types);
        let id = self.define(BODY, opcode, Some(ty), &operands);
        self.annotate(id);
        self.values.push(Value { id, ty });
    }

    fn control(&mut self, opcode: Opcode, targets: &[u32]) {
        let mut cursor = opcode.cursor();
        targets.iter().for_each(|&target| cursor.advance(target));
        let control = self.operands(cursor, |it| &it.constants);
        self.put(BODY, opcode, &[targets, &control].concat());
    }

    fn selection(&mut self, depth: u32) {
        let [merge, one, other] = [(); 3].map(|()| self.out.fresh_id());
        self.control(Opcode::SelectionMerge, &[merge]);
        let mut predecessors = Vec::new();
        if self.below(2) == 0 {
            let condition = self.pick(|it| &it.conditions);
            self.put(BODY, Opcode::BranchConditional, &[condition, one, other]);
        } else {
            let (selector, [low, high]) =
                (self.pick(|it| &it.selectors), [self.word(), self.word()]);
            self.put(
                BODY,
                Opcode::Switch,
                &[selector, merge, low, high, one, !low, 0, other, low ^ 1, !0, merge],
            );
            predecessors.push(self.block);
        }
        for label in [one, other] {
            self.arm(label, depth);
            self.put(BODY, Opcode::Branch, &[merge]);
            predecessors.push(self.block);
        }
        self.open(merge);
        for _ in 0..self.below(3) {
            let ty = self.pick(|it| &it.values).ty;
            let fitting: Vec<_> = self
                .values
                .iter()
                .filter(|it| it.ty == ty && it.id < merge)
                .map(|it| it.id)
                .collect();
            let pairs: Vec<_> = predecessors
                .iter()
                .flat_map(|&from| [fitting[self.below(fitting.len())], from])
                .collect();
            let id = self.define(BODY, Opcode::Phi, Some(ty), &pairs);
            self.annotate(id);
            self.values.push(Value { id, ty });
        }
    }

    fn repetition(&mut self, depth: u32) {
        let [header, body, next, exit, phi, again] = [(); 6].map(|()| self.out.fresh_id());
        let (start, condition) = (self.pick(|it| &it.values), self.pick(|it| &it.conditions));
        let before = self.block;
        self.put(BODY, Opcode::Branch, &[header]);
        self.open(header);
        self.put(BODY, Opcode::Phi, &[start.ty, phi, start.id, before, again, next]);
        self.values.push(Value { id: phi, ty: start.ty });
        self.control(Opcode::LoopMerge, &[exit, next]);
        self.put(BODY, Opcode::BranchConditional, &[condition, body, exit]);
        self.arm(body, depth);
        self.put(BODY, Opcode::Branch, &[next]);
        self.open(next);
        self.put(BODY, Opcode::CopyObject, &[start.ty, again, phi]);
        self.put(BODY, Opcode::Branch, &[header]);
        self.open(exit);
    }
}
