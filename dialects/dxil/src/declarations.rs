//! What becomes the module's metadata: its target, its entry points and its resources.

use shale_define::{Result, Symbol, SymbolName, Symbols, ensure, keywords, op, stock::func::Func};

/// The minor number of the newest shader model 6 that is known.
pub const NEWEST_MODEL: u32 = 9;

keywords! {
    pub enum Stage { Pixel = "pixel", Vertex = "vertex", Compute = "compute" }
}

keywords! {
    /// In the order of their codes, from 0.
    pub enum Class { Srv = "srv", Uav = "uav", Cbv = "cbv", Sampler = "sampler" }
}

keywords! {
    /// In the order of their codes, from 1.
    pub enum Kind {
        Texture1D = "texture1d",
        Texture2D = "texture2d",
        Texture2DMs = "texture2d_ms",
        Texture3D = "texture3d",
        TextureCube = "texture_cube",
        Texture1DArray = "texture1d_array",
        Texture2DArray = "texture2d_array",
        Texture2DMsArray = "texture2d_ms_array",
        TextureCubeArray = "texture_cube_array",
        Typed = "typed",
        Raw = "raw",
        Structured = "structured",
        CBuffer = "cbuffer",
        Sampler = "sampler",
    }
}

keywords! {
    /// In the order of their codes, from 2.
    pub enum Component {
        I16 = "int16", U16 = "uint16", I32 = "int", U32 = "uint", I64 = "int64", U64 = "uint64",
        F16 = "half", F32 = "float", F64 = "double",
    }
}

impl Kind {
    pub fn code(self) -> u32 {
        self as u32 + 1
    }
}

impl Component {
    pub fn code(self) -> u32 {
        self as u32 + 2
    }

    /// What the host binds: no format has 64-bit components, so those are pairs of words.
    pub fn stored(self) -> Self {
        if matches!(self, Self::I64 | Self::U64 | Self::F64) { Self::U32 } else { self }
    }
}

op! {
    /// Says that the module is for shader model 6.`minor`.
    pub struct Target = "dxil.target" {
        attributes { minor: u32 }
        syntax "`minor` $minor"
    }

    fn verify(self) -> Result<()> {
        ensure!(self.minor() <= NEWEST_MODEL, self, "names an unknown shader model");
        Ok(())
    }

    /// Makes a function a shader.
    pub struct EntryPoint = "dxil.entry_point" {
        attributes { stage: Stage, function: Symbol<'c>, threads: Vec<u32>, early_tests: bool }
        syntax "$stage $function (`threads` `(` $threads `)`)? $early_tests"
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        symbols.get::<Func>(self.function()).map(drop)
    }

    /// A record of `dx.resources`. Its range id is its place among those of its class.
    pub struct Resource = "dxil.resource" {
        attributes {
            sym_name: SymbolName<'c>,
            class: Class,
            kind: Kind,
            register: u32,
            space: u32,
            /// The registers that it takes, or 0 for all the rest.
            count: u32,
            /// The scalar of a texel.
            component: Option<Component>,
            lanes: Option<u32>,
            /// The stride of a structured buffer, or the size of a cbuffer.
            bytes: Option<u32>,
            align: Option<u32>,
            ordered: bool,
            coherent: bool,
            counter: bool,
            comparison: bool,
        }
        syntax "$sym_name `:` $class $kind `register` $register `space` $space `count` $count
                (`of` $component)? (`lanes` $lanes)? (`bytes` $bytes)? (`align` $align)?
                $ordered $coherent $counter $comparison"
    }

    /// The last register, which is -1 for an unbounded array.
    pub fn upper_bound(self) -> u32 {
        self.count().checked_sub(1).map_or(u32::MAX, |more| self.register().saturating_add(more))
    }

    /// The two words of `%dx.types.ResourceProperties`.
    pub fn properties(self) -> [u32; 2] {
        let align = self.align().and_then(u32::checked_ilog2).unwrap_or(0) & 0xF;
        let flags = [self.class() == Class::Uav, self.ordered(), self.coherent(), self.counter() || self.comparison()];
        let flags: u32 = flags.into_iter().zip(12..).map(|(flag, bit)| u32::from(flag) << bit).sum();
        let texel = self.component().map(|it| it.code() | (self.lanes().unwrap_or(1) & 0xFF) << 8);
        [self.kind().code() | align << 8 | flags, texel.or(self.bytes()).unwrap_or(0)]
    }
}
