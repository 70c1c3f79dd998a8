/* Written by `./dev order`. See record.py. */
SECTIONS { .text.hot : {
*(.text.startup .text.startup.*)
/* For HLSL, LLVM IR, SPIR-V, printing, MLIR */ *(
.text._G*
.text._RINvMNtNtCsjrHSEGnQ3l9_3std4sync9once_lockINtB3_8OnceLockINtNtB5_14reentrant_lock13ReentrantLockINtNtCsgEmfK2I1SDS_4core4cell7RefCellINtNtNtNtB7_2io8buffered10linewriter10LineWriterNtNtB2e_5stdio9StdoutRawEEEE10initializeNCINvB2_11get_or_initNCNvB2V_7*
.text._RINvMs_NtNtNtCslNYArtu3iFV_5alloc11collections5btree6removeINtNtB7_4node6HandleINtBY_7NodeRefNtNtBY_6marker3Mutj*
.text._RINvNvM* .text._RNCI* .text._RNvCsfLfy6EI15iL_7___rustc12*
.text._RNvCsfLfy6EI15iL_7___rustc14* .text._RNvCsfLfy6EI15iL_7___rustc19* .text._RNvMNtCsl*
.text._RNvMs0_NtNtNtNtCsjrHSEGnQ3l9_3std3sys4* .text._RNvMs16_NtCsjrHSEGnQ3l9_3std4pathNtB6_4Path5*
.text._RNvMs3_NtCslNYArtu3iFV_5alloc7raw_vecINtB5_6RawVecINtNtNtCsduwmD7cSIQq_5gimli4read4u*
.text._RNvMs4_NtCslNYArtu3iFV_5alloc7raw_vecNtB5_11RawVecInner11* .text._RNvMs8_NtC*
.text._RNvMsa_NtCsgEmfK2I1SDS_4core3fmtNtB5_9Formatter12*
.text._RNvMsa_NtCsgEmfK2I1SDS_4core3fmtNtB5_9Formatter3* .text._RNvMsi_NtNtNtCsj* .text._RNvMsl*
.text._RNvNtCsgEmfK2I1SDS_4core3f* .text._RNvNtCsjrHSEGnQ3l9_3std3env7*
.text._RNvNtNtCsgEmfK2I1SDS_4core3str8* .text._RNvNtNtCsjrHSEGnQ3l9_3std3sys2*
.text._RNvNtNtCsjrHSEGnQ3l9_3std6* .text._RNvNtNtNtCsjrHSEGnQ3l9_3std3sys2*
.text._RNvNtNtNtNtCsjrHSEGnQ3l9_3std3sys1* .text._RNvNtNtNtNtN* .text._RNvNvMsa* .text._RNvNvNtCsl*
.text._RNvNvNtNtNtNtCsjrHSEGnQ3l9_3std3sys4* .text._RNvXNtNtNtCsgEmfK2I1SDS_4core3*
.text._RNvXs2_NtNtCsgEmfK2I1SDS_4core3s* .text._RNvXs3_NtC*
.text._RNvXsZ_NtCslNYArtu3iFV_5alloc6stringNtB5_6StringNtNtCsgEmfK2I1SDS_4core3fmt5Write9write_str*
.text._RNvXsZ_NtCslNYArtu3iFV_5alloc6stringNtB5_6StringNtNtCsgEmfK2I1SDS_4core3fmt5Write9write_str.30*
.text._RNvXsZ_NtCslNYArtu3iFV_5alloc6stringNtB5_6StringNtNtCsgEmfK2I1SDS_4core3fmt5Write9write_str.32*
.text._RNvXsZ_NtCslNYArtu3iFV_5alloc6stringNtB5_6StringNtNtCsgEmfK2I1SDS_4core3fmt5Write9write_str.9*
.text._RNvXsj* .text._RNvXsl* .text._ZL11c* .text._ZL15wa* .text._ZL18d* .text._ZL27m*
.text._ZN100_$LT$sh* .text._ZN102*
.text._ZN103_$LT$alloc..vec..into_iter..IntoIter$LT$T$C$A$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$1*
.text._ZN11* .text._ZN126* .text._ZN129_$LT$clap_builder..builder..value_parser..P*
.text._ZN12_GLOBAL__N_111R* .text._ZN12_GLOBAL__N_113c* .text._ZN12_GLOBAL__N_114P*
.text._ZN12_GLOBAL__N_117CommandLineParser16a* .text._ZN12_GLOBAL__N_117CommandLineParser18*
.text._ZN12_GLOBAL__N_117CommandLineParser9* .text._ZN12_GLOBAL__N_117O* .text._ZN12_GLOBAL__N_122I*
.text._ZN12_GLOBAL__N_16RustOp16* .text._ZN12_GLOBAL__N_16RustOp21g*
.text._ZN12_GLOBAL__N_16RustOp22* .text._ZN12_GLOBAL__N_16RustOp8*
.text._ZN12clap_builder4util8flat_map1*
.text._ZN12clap_builder4util8flat_map20FlatMap$LT$K$C$V$GT$1*
.text._ZN12clap_builder5error14Error$LT$F$GT$16u* .text._ZN12clap_builder5error14Error$LT$F$GT$2*
.text._ZN12clap_builder5error14Error$LT$F$GT$8* .text._ZN12clap_builder5error6format13*
.text._ZN12clap_builder6output5* .text._ZN12clap_builder6p*
.text._ZN12clap_builder7builder10styled_str9StyledStr8* .text._ZN12clap_builder7builder3arg3Arg10*
.text._ZN12clap_builder7builder3arg3Arg12* .text._ZN12clap_builder7builder3arg3Arg13*
.text._ZN12clap_builder7builder3arg3Arg4* .text._ZN12clap_builder7builder7command7Command11*
.text._ZN12clap_builder7builder7command7Command12a*
.text._ZN12clap_builder7builder7command7Command14r*
.text._ZN12clap_builder7builder7command7Command9* .text._ZN12clap_builder7builder9*
.text._ZN12clap_builder7m* .text._ZN12shale_define2ir2op2Op13* .text._ZN12shale_define2ir2op2Op4b*
.text._ZN12shale_define2ir2op2Op4e* .text._ZN12shale_define2ir2op2Op6*
.text._ZN12shale_define2ir2op2Op7o* .text._ZN12shale_define2ir2t*
.text._ZN12shale_define2ir5value5Value2t* .text._ZN12shale_define2ir5value5Value8*
.text._ZN12shale_define2ir6symbol11SymbolTable2* .text._ZN12shale_define2ir6symbol11SymbolTable3*
.text._ZN12shale_define2ir6symbol6* .text._ZN12shale_define2ir7b* .text._ZN12shale_define2ir7c*
.text._ZN12shale_define2ir9attribute9Attribute15* .text._ZN12shale_define2ir9attribute9Attribute6n*
.text._ZN12shale_define3ffi5hooks14verify_r* .text._ZN12shale_define3ffi5hooks4*
.text._ZN12shale_define3ffi5hooks6* .text._ZN12shale_define5g*
.text._ZN12shale_define7declare2op8Behavior14verify_r* .text._ZN12shale_define7declare4data4*
.text._ZN12shale_define7declare4data7DataDef2* .text._ZN12shale_define7declare4data7DataDef9*
.text._ZN12shale_define7declare6sc* .text._ZN133* .text._ZN139* .text._ZN36* .text._ZN3s*
.text._ZN44* .text._ZN4core3o* .text._ZN4core3ptr106drop_in_place$LT$alloc..v*
.text._ZN4core3ptr106drop_in_place$LT$s* .text._ZN4core3ptr127* .text._ZN4core3ptr168*
.text._ZN4core3ptr178drop_in_place$LT$c* .text._ZN4core3ptr221*
.text._ZN4core3ptr238drop_in_place$LT$a* .text._ZN4core3ptr52*
.text._ZN4core3ptr53drop_in_place$LT$shale_s* .text._ZN4core3ptr60*
.text._ZN4core3ptr62drop_in_place$LT$c* .text._ZN4core3ptr63drop_in_place$LT$c*
.text._ZN4core3ptr63drop_in_place$LT$shale_spv..p* .text._ZN4core3ptr663*
.text._ZN4core3ptr66drop_in_place$LT$c* .text._ZN4core3ptr73drop_in_place$LT$c*
.text._ZN4core3ptr75drop_in_place$LT$c*
.text._ZN4core3ptr80drop_in_place$LT$alloc..vec..Vec$LT$shale_d*
.text._ZN4core3ptr83drop_in_place$LT$alloc..vec..Vec$LT$c*
.text._ZN4core3ptr96drop_in_place$LT$alloc..vec..i* .text._ZN4core3ptr98drop_in_place$LT$alloc..v*
.text._ZN4core5error5Error5* .text._ZN4core5slice4sort6shared9smallsort12sort8*
.text._ZN4core5slice4sort8* .text._ZN4llvm10h* .text._ZN4llvm11APFloatBase19* .text._ZN4llvm11x*
.text._ZN4llvm12DenseMapBaseINS_13SmallDenseMapIPN4mlir16ThreadLocalCacheIN*
.text._ZN4llvm12DenseMapBaseINS_13SmallDenseMapIPN4mlir16ThreadLocalCacheIPNS2_14StorageUniquer16StorageAllocatorEE16PerInstanceStateENS7_8ObserverELj4ENS_12DenseMapInfoIS9_vEENS_6detail12DenseMapPairIS9_SA_EEEES9_SA_SC_SF_E1*
.text._ZN4llvm12DenseMapBaseINS_13SmallDenseMapIPN4mlir16ThreadLocalCacheIPNS2_14StorageUniquer16StorageAllocatorEE16PerInstanceStateENS7_8ObserverELj4ENS_12DenseMapInfoIS9_vEENS_6detail12DenseMapPairIS9_SA_EEEES9_SA_SC_SF_E2*
.text._ZN4llvm12DenseMapBaseINS_13SmallDenseMapIm* .text._ZN4llvm12DenseMapBaseINS_8DenseMapIN1*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir6*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefEN4*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefENS_1*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefEP*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefES*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPKN4mlir5*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir5BlockENS_14*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir6RegionENS_1* .text._ZN4llvm12DenseMapInfoINS_9*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_28registerSingletonStorageTypeINS1_11*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_28registerSingletonStorageTypeINS1_16*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getIN1*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail15*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail16Ar*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail17S*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail18I*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail19Fun*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail20S*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail21D*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail27FileLineColRangeAttrStorageEJR*
.text._ZN4llvm12function_refIFPN4mlir7*
.text._ZN4llvm12function_refIFSt10unique_ptrIN4mlir7DialectESt14default_deleteIS3_EEvEE11callback_fnIZNS2_11MLIRContext16getOrLoadDialectINS2_14*
.text._ZN4llvm12function_refIFSt10unique_ptrIN4mlir7DialectESt14default_deleteIS3_EEvEE11callback_fnIZZ*
.text._ZN4llvm12function_refIFSt8optionalIN4*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getIN12_GLOBAL__N_110ParametersINS1_11*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail15*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail16Ar*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail17StringAttrStorageEJNS_9StringRefEN*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail18IntegerAttrStorageEJRNS1_4TypeERK*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail18IntegerT*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail20S*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail21DenseArrayAttrStorageEJRNS1_4TypeEm*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail21DictionaryAttrStorageEJR*
.text._ZN4llvm12function_refIFvPN1* .text._ZN4llvm12function_refIFvPN4mlir11*
.text._ZN4llvm12function_refIFvPN4mlir16* .text._ZN4llvm12function_refIFvPN4mlir6detail15*
.text._ZN4llvm12function_refIFvPN4mlir6detail16A* .text._ZN4llvm12function_refIFvPN4mlir6detail17S*
.text._ZN4llvm12function_refIFvPN4mlir6detail18*
.text._ZN4llvm12function_refIFvPN4mlir6detail19FunctionTypeStorageEEE11callback_fnIZNS2_11TypeUniquer13getWithTypeIDINS1_1*
.text._ZN4llvm12function_refIFvPN4mlir6detail20S* .text._ZN4llvm12function_refIFvPN4mlir6detail21*
.text._ZN4llvm12function_refIFvPN4mlir6detail27FileLineColRangeAttrStorageEEE11callback_fnIZNS2_16AttributeUniquer13getWithTypeIDINS1_16FileLineColRangeEJR*
.text._ZN4llvm12ilist_d* .text._ZN4llvm12ilist_traitsIN4mlir5*
.text._ZN4llvm12ilist_traitsIN4mlir9OperationEE13* .text._ZN4llvm13Sm*
.text._ZN4llvm13StringMapImpl1* .text._ZN4llvm13StringMapImpl4h*
.text._ZN4llvm14DomTreeBuilder11SemiNCAInfoINS_17DominatorTreeBaseIN4*
.text._ZN4llvm14object_creatorIN12_GLOBAL__N_117C* .text._ZN4llvm14object_creatorINS_2*
.text._ZN4llvm15DomTreeNodeBaseIN4* .text._ZN4llvm15Fu* .text._ZN4llvm15SmallVectorBaseIj*
.text._ZN4llvm15SmallVectorImplIN4mlir16* .text._ZN4llvm15SmallVectorImplIN4mlir23*
.text._ZN4llvm15SmallVectorImplIPN4mlir5BlockEEa* .text._ZN4llvm15SmallVectorImplISt4pairIN4mlir6*
.text._ZN4llvm15SmallVectorImplISt4pairIjN4mlir14NamedAttributeEEEaSEO* .text._ZN4llvm15a*
.text._ZN4llvm17Do* .text._ZN4llvm17d* .text._ZN4llvm20Bu* .text._ZN4llvm20f*
.text._ZN4llvm23SmallVectorTemplateBaseISt10unique_ptrINS_15DomTreeNodeBaseIN4*
.text._ZN4llvm23SmallVectorTemplateBaseISt4pairIN4mlir6TypeIDESt10unique_ptrINS2_2*
.text._ZN4llvm24SpecificBumpPtrAllocatorIN4mlir6* .text._ZN4llvm25array_pod_sort_comparatorIN4mlir1*
.text._ZN4llvm2cl14OptionCategoryC* .text._ZN4llvm2cl16A* .text._ZN4llvm2cl18*
.text._ZN4llvm2cl3optIN12_GLOBAL__N_114PassDebugLevelELb0ENS0_6parserIS3_EEED2*
.text._ZN4llvm2cl3optIN12_GLOBAL__N_114PassRemarksOptELb1ENS0_6parserINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEEEED2*
.text._ZN4llvm2cl3optINS0_13boolOrDefaultELb0ENS0_6parserIS2_EEEC2IJA1*
.text._ZN4llvm2cl3optINS0_13boolOrDefaultELb0ENS0_6parserIS2_EEED2*
.text._ZN4llvm2cl3optINS_13ChangePrinterELb0ENS0_6parserIS2_EEEC*
.text._ZN4llvm2cl3optINS_13ChangePrinterELb0ENS0_6parserIS2_EEED2*
.text._ZN4llvm2cl3optINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEELb0ENS0_6parserIS7_EEEC*
.text._ZN4llvm2cl3optINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEELb0ENS0_6parserIS7_EEED2*
.text._ZN4llvm2cl3optIb* .text._ZN4llvm2cl3optIi*
.text._ZN4llvm2cl4listINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb*
.text._ZN4llvm2cl5applyINS0_3optINS_*
.text._ZN4llvm2cl5applyINS0_3optINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEELb0*
.text._ZN4llvm2cl5applyINS0_3optIbLb1ENS0_6parserIbEEEEA1*
.text._ZN4llvm2cl5applyINS0_3optIbLb1ENS0_6parserIbEEEENS0_12* .text._ZN4llvm2cl6Option11addA*
.text._ZN4llvm2cl6Option9* .text._ZN4llvm2cl6parserINS_13ChangePrinterEE1* .text._ZN4llvm5APInt8tcA*
.text._ZN4llvm6detail10* .text._ZN4llvm6detail12DenseSetImplIN1*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationEE*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJRN4mlir10DiagnosticEEE1*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJRN4mlir10DiagnosticEEE8M*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_8*
.text._ZN4llvm6detail9IEEEFloatC1EO* .text._ZN4llvm6detail9IEEEFloatC1ERKS*
.text._ZN4llvm6detail9IEEEFloatC2EO* .text._ZN4llvm6detail9IEEEFloatC2ERKS*
.text._ZN4llvm6detail9IEEEFloatD* .text._ZN4llvm7APFloat7StorageC1EO*
.text._ZN4llvm7APFloat7StorageC1ER* .text._ZN4llvm7APFloat7StorageC2EO*
.text._ZN4llvm7APFloat7StorageC2ER* .text._ZN4llvm7APFloat7StorageD* .text._ZN4llvm7hashing6detail1*
.text._ZN4llvm7hashing6detail23hash_combine_range_implIKb*
.text._ZN4llvm7hashing6detail23hash_combine_range_implIKc*
.text._ZN4llvm7hashing6detail23hash_combine_range_implIKl*
.text._ZN4llvm7hashing6detail23hash_combine_range_implIKm*
.text._ZN4llvm7hashing6detail23hash_combine_range_implINS_6detail27indexed_accessor_range_baseIN4mlir9*
.text._ZN4llvm7hashing6detail23hash_combine_range_implIPKN4mlir1*
.text._ZN4llvm7hashing6detail23hash_combine_range_implIPKN4mlir9*
.text._ZN4llvm7hashing6detail29hash_combine_recursive_helper12combine_dataIh*
.text._ZN4llvm7hashing6detail29hash_combine_recursive_helper12combine_dataIi*
.text._ZN4llvm7hashing6detail29hash_combine_recursive_helper12combine_dataIj*
.text._ZN4llvm7hashing6detail29hash_combine_recursive_helper12combine_dataIm*
.text._ZN4llvm7hashing6detail29hash_combine_recursive_helper7combineE* .text._ZN4llvm9MapVectorIm*
.text._ZN4llvm9StringMapIN4mlir2* .text._ZN4llvm9StringMapISt10unique_ptrIN4*
.text._ZN4llvm9to_vectorIN* .text._ZN4mlir10B* .text._ZN4mlir10St* .text._ZN4mlir10ValueRangeC1EN4*
.text._ZN4mlir10ValueRangeC2EN4* .text._ZN4mlir11Float3* .text._ZN4mlir11I* .text._ZN4mlir11M*
.text._ZN4mlir11OpInterfaceINS_19R* .text._ZN4mlir11OpInterfaceINS_21S* .text._ZN4mlir11Reg*
.text._ZN4mlir12A* .text._ZN4mlir12BlockOperand10* .text._ZN4mlir12F*
.text._ZN4mlir13NamedAttrListC* .text._ZN4mlir13Ope* .text._ZN4mlir13SymbolRefAttr3getEPNS_1*
.text._ZN4mlir13TypeInterfaceINS_9* .text._ZN4mlir14Bu* .text._ZN4mlir14Di* .text._ZN4mlir14F*
.text._ZN4mlir14N* .text._ZN4mlir14OperationState9addRegionEv*
.text._ZN4mlir14OperationStateC1ENS_8LocationEN4llvm9StringRefE*
.text._ZN4mlir14OperationStateC2ENS_8LocationEN4llvm9StringRefE* .text._ZN4mlir14OperationStateD*
.text._ZN4mlir14StorageUniquer1* .text._ZN4mlir14StorageUniquer2* .text._ZN4mlir14StorageUniquer33*
.text._ZN4mlir14StorageUniquer3getINS_6detail18* .text._ZN4mlir14StorageUniquerC*
.text._ZN4mlir14Su* .text._ZN4mlir15D* .text._ZN4mlir15MLIRContextImplC* .text._ZN4mlir16D*
.text._ZN4mlir16T* .text._ZN4mlir17A* .text._ZN4mlir17BranchOpInterface20*
.text._ZN4mlir17SuccessorOperandsC1EN* .text._ZN4mlir17SuccessorOperandsC2EN*
.text._ZN4mlir18AttributeInterfaceINS_23S* .text._ZN4mlir18AttributeInterfaceINS_9*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait9OneRegionINS_8*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait9OneRegionENS2_11ZeroResultsENS2_14ZeroSuccessorsENS2_12ZeroOperandsENS2_17NoRegionArgumentsENS2_12NoTerminatorENS2_11SingleBlockENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS2_11*
.text._ZN4mlir19MutableOperandRangeC1EP* .text._ZN4mlir19MutableOperandRangeC2EP*
.text._ZN4mlir19RegionKindInterface13* .text._ZN4mlir20Di* .text._ZN4mlir22b*
.text._ZN4mlir23RegisteredOperationName5ModelINS_8ModuleOpEE14i*
.text._ZN4mlir23RegisteredOperationName5ModelINS_8ModuleOpEE15g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_8ModuleOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_8ModuleOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_8ModuleOpEE8h*
.text._ZN4mlir23RegisteredOperationName6insertE*
.text._ZN4mlir23RegisteredOperationName6insertINS_26*
.text._ZN4mlir23RegisteredOperationName6insertINS_8* .text._ZN4mlir23RegisteredOperationName6l*
.text._ZN4mlir2OpINS_8* .text._ZN4mlir4func2* .text._ZN4mlir5Block11* .text._ZN4mlir5Block14i*
.text._ZN4mlir5Block16r* .text._ZN4mlir5Value15* .text._ZN4mlir6Region10* .text._ZN4mlir6Region17*
.text._ZN4mlir6Region8* .text._ZN4mlir6RegionC* .text._ZN4mlir6RegionD*
.text._ZN4mlir6detail12InterfaceMap11insertModelINS0_2*
.text._ZN4mlir6detail12InterfaceMap11insertModelINS0_32SymbolOpInterfaceInterfaceTraits5ModelINS_8*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_1* .text._ZN4mlir6detail12InterfaceMap3getIJNS_2*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_7OpTrait11ZeroRegionsINS_26*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_7OpTrait9OneRegionINS_8*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_9* .text._ZN4mlir6detail12InterfaceMap6*
.text._ZN4mlir6detail12v* .text._ZN4mlir6detail14OperandStorageC* .text._ZN4mlir6detail16Ar*
.text._ZN4mlir6detail16AttributeUniquer2* .text._ZN4mlir6detail16F* .text._ZN4mlir6detail17D*
.text._ZN4mlir6detail17S* .text._ZN4mlir6detail17V* .text._ZN4mlir6detail17v*
.text._ZN4mlir6detail18DenseArrayAttrImplIi* .text._ZN4mlir6detail18S* .text._ZN4mlir6detail19F*
.text._ZN4mlir6detail20S* .text._ZN4mlir6detail21* .text._ZN4mlir6detail22F*
.text._ZN4mlir6detail22SymbolOpInterfaceTraitINS_8*
.text._ZN4mlir6detail24FloatTypeInterfaceTraits5ModelINS_11Float32TypeEE1*
.text._ZN4mlir6detail24TypedAttrInterfaceTraits5ModelINS_11*
.text._ZN4mlir6detail24TypedAttrInterfaceTraits5ModelINS_9*
.text._ZN4mlir6detail32BranchOpInterfaceInterfaceTraits13FallbackModelIN12_GLOBAL__N_15EdgesEE20*
.text._ZN4mlir6detail34RegionKindInterfaceInterfaceTraits5ModelINS_8* .text._ZN4mlir6ver*
.text._ZN4mlir7Dialect12addAttributeE* .text._ZN4mlir7Dialect12addAttributeINS_1*
.text._ZN4mlir7Dialect12addAttributeINS_2* .text._ZN4mlir7Dialect12addAttributeINS_7*
.text._ZN4mlir7Dialect12addAttributeINS_8* .text._ZN4mlir7Dialect12addAttributeINS_9*
.text._ZN4mlir7Dialect12addI* .text._ZN4mlir7Dialect13addAttributesIJNS_1*
.text._ZN4mlir7Dialect27g* .text._ZN4mlir7Dialect7* .text._ZN4mlir7Dialect8*
.text._ZN4mlir7DialectC* .text._ZN4mlir7OpTrait11SingleBlockINS_8*
.text._ZN4mlir7OpTrait4impl15verifyOneReg* .text._ZN4mlir7OpTrait4impl17verifyZeroRes*
.text._ZN4mlir7OpTrait4impl18verifyI* .text._ZN4mlir7OpTrait4impl18verifyZ*
.text._ZN4mlir7OpTrait4impl20* .text._ZN4mlir7OpTrait4impl23* .text._ZN4mlir7OpTrait4impl25*
.text._ZN4mlir8ModuleOp2* .text._ZN4mlir8ModuleOp5b* .text._ZN4mlir8ModuleOp6* .text._ZN4mlir8N*
.text._ZN4mlir8O* .text._ZN4mlir8T* .text._ZN4mlir8U* .text._ZN4mlir9Ar* .text._ZN4mlir9FloatType8*
.text._ZN4mlir9OpBuilder6c* .text._ZN4mlir9OpO* .text._ZN4mlir9Operation15*
.text._ZN4mlir9Operation17g* .text._ZN4mlir9Operation22* .text._ZN4mlir9Operation28*
.text._ZN4mlir9Operation6* .text._ZN4mlir9Operation8setAttrsENS* .text._ZN4mlir9OperationC*
.text._ZN4mlir9TypeRange2* .text._ZN4mlir9TypeRangeC1EN4* .text._ZN4mlir9TypeRangeC2EN4*
.text._ZN50* .text._ZN5alloc3str1* .text._ZN5alloc4* .text._ZN5alloc7*
.text._ZN5shale5input6Source4r* .text._ZN5shale5input6Source4t* .text._ZN5shale6output5*
.text._ZN5shale6report6* .text._ZN62* .text._ZN66* .text._ZN67_$LT$a* .text._ZN67_$LT$st*
.text._ZN6melior7context7Context25attach_diagnostic_handler7* .text._ZN70_$LT$c* .text._ZN71_$LT$c*
.text._ZN73_$LT$P* .text._ZN7a* .text._ZN80_$LT$sm* .text._ZN82_$LT$shale_de* .text._ZN89_$LT$c*
.text._ZN8f* .text._ZN8s*
.text._ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$3al*
.text._ZN93_$LT$c*
.text._ZN93_$LT$shale_define..declare..schema..Schema$u20$as$u20$shale_define..declare..op..Behavior$GT$14verify_r*
.text._ZN93_$LT$shale_define..declare..schema..Schema$u20$as$u20$shale_define..declare..op..Behavior$GT$6*
.text._ZN93_$LT$shale_spv..ops..behavior..FromGrammar$u20$as$u20$shale_define..declare..op..Behavior$GT$6*
.text._ZN94_$LT$shale_spv..ops..global..GlobalBehavior$u20$as$u20$shale_define..declare..op..Behavior$GT$6*
.text._ZN94_$LT$shale_spv..ops..reference..RefBehavior$u20$as$u20$shale_define..declare..op..Behavior$GT$6*
.text._ZN97_$LT$shale_spv..ops..structure..StructBehavior$u20$as$u20$shale_define..declare..op..Behavior$GT$6*
.text._ZN98_$LT$shale_spv..ops..function..FunctionBehavior$u20$as$u20$shale_define..declare..op..Behavior$GT$6*
.text._ZN9h* .text._ZN9shale_spv12requirements7resolve7* .text._ZN9shale_spv3ops11instruction1*
.text._ZN9shale_spv3ops6branch5* .text._ZN9shale_spv3ops6branch9AnyBranch5*
.text._ZN9shale_spv3ops6branch9AnyBranch7* .text._ZN9shale_spv3ops6global4*
.text._ZN9shale_spv3ops6global6Global1* .text._ZN9shale_spv3ops6module6Module10definition6der*
.text._ZN9shale_spv3ops6module9*
.text._ZN9shale_spv3ops8annotate60_$LT$impl$u20$shale_spv..parts..annotations..Annotations$GT$2*
.text._ZN9shale_spv3ops8function4* .text._ZN9shale_spv3ops8function6*
.text._ZN9shale_spv3ops8function8Function11* .text._ZN9shale_spv3ops9* .text._ZN9shale_spv4f*
.text._ZN9shale_spv5p* .text._ZN9shale_spv5types1* .text._ZN9shale_spv5types5views11P*
.text._ZN9shale_spv5types5views12* .text._ZN9shale_spv5types8* .text._ZN9shale_spv6v*
.text._ZN9shale_spv7grammar5class52_$LT$impl$u20$shale_spv..grammar..opcode..Opcode$GT$7*
.text._ZN9shale_spv7grammar6c* .text._ZN9shale_spv7grammar6opcode6Opcode9*
.text._ZN9shale_spv7grammar7* .text._ZNK4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefEN4*
.text._ZNK4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefENS_1*
.text._ZNK4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefEPN4*
.text._ZNK4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefESt10unique_ptrIN4mlir7*
.text._ZNK4llvm13Str* .text._ZNK4llvm17DominatorTreeBaseIN4mlir5BlockELb0EE17* .text._ZNK4llvm17M*
.text._ZNK4llvm2cl11initializerIA5* .text._ZNK4llvm2cl2* .text._ZNK4llvm6detail9IEEEFloat1*
.text._ZNK4llvm9StringRef4* .text._ZNK4mlir10St* .text._ZNK4mlir10VectorType14*
.text._ZNK4mlir10VectorType15* .text._ZNK4mlir10VectorType8* .text._ZNK4mlir11IntegerAttr8*
.text._ZNK4mlir11IntegerT* .text._ZNK4mlir12FunctionType12* .text._ZNK4mlir12FunctionType13*
.text._ZNK4mlir12OperandRange2* .text._ZNK4mlir13D* .text._ZNK4mlir13NamedAttrList1*
.text._ZNK4mlir13SymbolRefAttr16getR* .text._ZNK4mlir13SymbolRefAttr19* .text._ZNK4mlir14De*
.text._ZNK4mlir14DictionaryAttr3* .text._ZNK4mlir14DictionaryAttr4*
.text._ZNK4mlir14DictionaryAttr5* .text._ZNK4mlir14DictionaryAttr8getV* .text._ZNK4mlir14N*
.text._ZNK4mlir15DialectRegistry15applyExtensionsEPNS_7* .text._ZNK4mlir15DialectRegistry19*
.text._ZNK4mlir15DialectRegistry8* .text._ZNK4mlir16D* .text._ZNK4mlir19MutableOperandRangecvNS*
.text._ZNK4mlir4Type10* .text._ZNK4mlir4Type17isSignlessIntegerEj* .text._ZNK4mlir4Type21*
.text._ZNK4mlir4Type7* .text._ZNK4mlir5B* .text._ZNK4mlir5Value13* .text._ZNK4mlir6detail12*
.text._ZNK4mlir6detail17D* .text._ZNK4mlir6detail18DenseArrayAttrImplIiEc* .text._ZNK4mlir8T*
.text._ZNK4mlir9Ar* .text._ZNK4mlir9Attribute1* .text._ZNK4mlir9FloatAttr8* .text._ZNK4mlir9FloatT*
.text._ZNK4mlir9Ty* .text._ZNSt10unique_ptrIN1* .text._ZNSt12_D*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZ1*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_14BuiltinDialectEEEvvEUlS4_E_E1*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_2cf18ControlFlowDialectEEEvvEUlS4_E_E1*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_2ub9UBDialectEEEvvEUlS4_E_E1*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_3scf10SCFDialectEEEvvEUlS4_E_E1*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_4func11FuncDialectEEEvvEUlS4_E_E1*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_4math11MathDialectEEEvvEUlS4_E_E1*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_5arith12ArithDialectEEEvvEUlS4_E_E1*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_5spirv12SPIRVDialectEEEvvEUlS4_E_E1*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_6vector13VectorDialectEEEvvEUlS4_E_E1*
.text._ZNSt17_Function_handlerIFvNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEE3$_2E1*
.text._ZNSt17_Function_handlerIFvRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEE3$_1E1*
.text._ZNSt17_Function_handlerIFvRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEES*
.text._ZNSt17_Function_handlerIFvRKbE3* .text._ZNSt17_Function_handlerIFvRKi*
.text._ZNSt17_Function_handlerIFviE3$_0E1*
.text._ZNSt23_Sp_counted_ptr_inplaceISt4pairIPN4llvm8DenseSetIN12_GLOBAL__N_124ParametricStorageUniquer13HashedStorageENS4_14StorageKeyInfoEEESt6atomicIbEESaIvELN9__gnu_cxx12_Lock_policyE2EE10*
.text._ZNSt23_Sp_counted_ptr_inplaceISt4pairIPPN4mlir14StorageUniquer16StorageAllocatorESt6atomicIbEESaIvELN9__gnu_cxx12_Lock_policyE2EE10*
.text._ZNSt3mapINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESt4pairIN*
.text._ZNSt6vectorIN4mlir13B* .text._ZNSt6vectorISt10unique_ptrIN4mlir14S*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_as*
.text._ZNSt8_Rb_treeINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESt4pairIKS5_S6_IN*
.text._ZSt18* .text._ZSt29* .text._ZZN4mlir15* .text._ZZNSt9once_flag18_Prepare_executionC4*
.text._Zdl* .text._Znam* .text._Znwm* .text._ZnwmSt11align_val_tR* .text.__cxa_g* .text.__cxa_thre*
.text.__o* .text.__p* .text._mi_a* .text._mi_fo* .text._mi_heap_e* .text._mi_heap_i*
.text._mi_malloc_generic* .text._mi_mem* .text._mi_op* .text._mi_os_alloc_a* .text._mi_os_alloc_w*
.text._mi_os_g* .text._mi_os_i* .text._mi_os_n* .text._mi_page_a* .text._mi_page_e*
.text._mi_page_f* .text._mi_page_map_i* .text._mi_page_map_reg* .text._mi_page_map_unr*
.text._mi_page_ret* .text._mi_page_to* .text._mi_page_u* .text._mi_pprof_profiler_d*
.text._mi_pprof_profiler_i* .text._mi_pr* .text._mi_r* .text._mi_snprintf.constprop.3*
.text._mi_stats_i* .text._mi_su* .text._mi_theap_c* .text._mi_theap_def* .text._mi_theap_e*
.text._mi_theap_i* .text._mi_theap_rea* .text._mi_thread_i* .text._mi_thread_locals_d*
.text._mi_tld_f* .text._mi_v* .text.ca* .text.ch* .text.fre* .text.ma* .text.mi_arena_a*
.text.mi_arena_try_a* .text.mi_arenas* .text.mi_bbitmap_setN* .text.mi_bbitmap_try_f* .text.mi_bc*
.text.mi_bi* .text.mi_c* .text.mi_free* .text.mi_free_s* .text.mi_heap_ma* .text.mi_lock*
.text.mi_m* .text.mi_new_aligned_* .text.mi_option_e* .text.mi_option_g* .text.mi_option_st*
.text.mi_options* .text.mi_os_prim_a* .text.mi_out_n* .text.mi_pa* .text.mi_proc* .text.mi_real*
.text.mi_reserve_o* .text.mi_st* .text.mi_subproc_i* .text.mi_theap_malloc* .text.mi_theap_o*
.text.mi_theap_pa* .text.mi_theap_q* .text.mi_thread_i* .text.mi_tld_t* .text.mi_w* .text.mlirAr*
.text.mlirAt* .text.mlirBlockG* .text.mlirC* .text.mlirDenseI3* .text.mlirDial* .text.mlirF*
.text.mlirI* .text.mlirM* .text.mlirOpRes* .text.mlirOperationG* .text.mlirOperationV*
.text.mlirRegionG* .text.mlirS* .text.mlirTypeA* .text.mlirTypeG* .text.mlirTypeIsAF3*
.text.mlirTypeIsAFloat* .text.mlirTypeIsAFu* .text.mlirTypeIsAInt* .text.mlirTypeIsAN* .text.mlirU*
.text.mlirValueGetT* .text.mlirValueIsAO* .text.pt* .text.realloc* .text.shaleA* .text.shaleBlockL*
.text.shaleDialectD* .text.shaleDic* .text.shaleEdgeO* .text.shaleLoc* .text.shaleN* .text.shaleOpA*
.text.shaleOpD* .text.shaleOpNe* .text.shaleOpS* .text.shaleOpT* .text.shaleQ* .text.shaleRegister*
.text.shaleRegisterStockD* .text.shaleT* .text.shaleV* .text.strd* .text.un*
)
/* For HLSL, LLVM IR, SPIR-V, MLIR */ *(
.text._ZN12shale_define2ir2op2Op4ne* .text._ZN12shale_define2ir5block5Block4*
.text._ZN12shale_define2ir5block5Block8ar* .text._ZN4core3ptr100drop_in_place$LT$alloc..v*
.text._ZN4core3ptr51drop_in_place$LT$shale_s* .text._ZN4core3ptr55drop_in_place$LT$shale_s*
.text._ZN4core3ptr65drop_in_place$LT$sh* .text._ZN4core3ptr97*
.text._ZN5alloc3vec16Vec$LT$T$C$A$GT$6s* .text._ZN61_$LT$$*
.text._ZN63_$LT$$RF$str$u20$as$u20$shale_define..declare..param..Param$GT$1*
.text._ZN9shale_spv3ops6module6Module7o* .text._ZN9shale_spv5*
)
/* For HLSL, LLVM IR, SPIR-V, printing */ *(
.text._ZN106* .text._ZN12shale_define2ir6module6Module7b* .text._ZN12shale_define2ir6s*
.text._ZN12shale_define7declare2* .text._ZN4core4h*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail17VectorTypeStorageEJR*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail19Fun*
.text._ZN4llvm12function_refIFvPN4mlir6detail17VectorTypeStorageEEE11callback_fnIZNS2_11TypeUniquer13getWithTypeIDINS1_10VectorTypeEJR*
.text._ZN4llvm6detail9IEEEFloat13*
.text._ZN4llvm6detail9IEEEFloat17initFromIEEEAPIntIL_ZNS_11APFloatBase13semIEEEs*
.text._ZN4llvm6detail9IEEEFloatC1ERKNS_12fltSemanticsER*
.text._ZN4llvm6detail9IEEEFloatC2ERKNS_12fltSemanticsER* .text._ZN4mlir10VectorType3*
.text._ZN4mlir6detail11TypeUniquer13getWithTypeIDINS_10VectorTypeEJR*
.text._ZN4mlir9FloatAttr3getENS_4TypeER* .text._ZN5alloc3vec16Vec$LT$T$C$A$GT$6ret*
.text._ZN9shale_spv3ops6branch9AnyBranch6* .text._ZN9shale_spv3ops6global6Global6c*
.text._ZN9shale_spv3ops6module6Module5* .text._ZN9shale_spv3ops8c*
.text._ZN9shale_spv3ops8function8Function7* .text._ZN9shale_spv3ops8function8Function9* .text.mlirB*
.text.mlirLocationG* .text.mlirRegionA* .text.mlirVe* .text.shaleLoadD* .text.shaleO*
)
/* For HLSL, LLVM IR, printing, MLIR */ *(
.text._RNvMsu* .text._ZN12clap_builder4util5* .text._ZN4llvm5APInt5tcM*
.text._ZN4llvm6detail9IEEEFloat7* .text._ZN4llvm6detail9IEEEFloat9* .text._ZN4llvm7APFloat7c*
)
/* For HLSL, SPIR-V, printing, MLIR */ *(
.text._ZN12shale_define2ir5value5Value2*
)
/* For LLVM IR, SPIR-V, printing, MLIR */ *(
.text._ZN12shale_define2ir9attribute9Attribute1* .text._ZN4mlir17DenseElementsAttr7c*
)
/* For HLSL, LLVM IR, MLIR */ *(
.text._RNvNtNtNtCsgEmfK2I1SDS_4core9core_arch3x865xsave7__xgetbv*
.text._ZN12shale_define2ir6erased1* .text._ZN4llvm12ilist_traitsIN4mlir9OperationEE2*
.text._ZN4llvm5APInt12t* .text._ZN4llvm5APInt5tcL* .text._ZN4llvm5APInt5tcS*
.text._ZN4llvm6detail9IEEEFloat17initFromIEEEAPIntIL_ZNS_11APFloatBase13semI*
.text._ZN4llvm6detail9IEEEFloatC1ERKNS_12fltSemanticsE* .text._ZN4llvm6detail9IEEEFloatC1Ed*
.text._ZN4llvm6detail9IEEEFloatC2ERKNS_12fltSemanticsE* .text._ZN4llvm6detail9IEEEFloatC2Ed*
.text._ZN4llvm7APFloat7StorageC* .text._ZN4mlir15Fo* .text._ZN4mlir4impl14findAttrSortedIPK*
.text._ZN4mlir5Block17* .text._ZN4mlir5Block5c* .text._ZN4mlir5BlockD*
.text._ZN4mlir6detail4walkINS_15ForwardIteratorEEENS_10WalkResultEPNS_9OperationEN4llvm12function_refIFS3_S*
.text._ZN4mlir9Operation5e* .text._ZN4mlir9OperationD* .text.mlirTypeI*
)
/* For HLSL, LLVM IR, SPIR-V */ *(
.text._RNvMNtNtNtNtCsjrHSEGnQ3l9_3std3sys3*
.text._RNvXs_NtNtCsgEmfK2I1SDS_4core3str7patternNtB4_12CharSearcherNtB4_8Searcher10next_match*
.text._ZN12clap_builder7builder14* .text._ZN53* .text._ZN5shale5input6Source6*
)
/* For HLSL, LLVM IR, printing */ *(
.text._RNvMs16_NtCsjrHSEGnQ3l9_3std4pathNtB6_4Path13* .text._RNvNtCsjrHSEGnQ3l9_3std3env11current_d*
.text._RNvXs1Y* .text._RNvXs8_N* .text._RNvXsi*
.text._RNvXsq_NtCslNYArtu3iFV_5alloc6stringNtB5_6StringNtNtCsgEmfK2I1SDS_4core3fmt7Display3fmt.2*
.text._ZN4core3ptr42drop_in_place$LT$std..i* .text._ZN4mlir6detail12O* .text._ZN4mlir6detail30Di*
.text._ZNK4mlir11ResultRange8* .text._ZZN4mlir11*
)
/* For HLSL, SPIR-V, printing */ *(
.text._RNvXsd*
)
/* For LLVM IR, SPIR-V, printing */ *(
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail16FloatAttrStorageEJRNS1_4TypeERK*
.text._ZN4llvm12function_refIFvPN4mlir6detail16FloatAttrStorageEEE11callback_fnIZNS2_16AttributeUniquer13getWithTypeIDINS1_9FloatAttrEJRNS1_4TypeERK*
)
/* For LLVM IR, printing, MLIR */ *(
.text._ZN4llvm11raw_ostreamD* .text._ZN4llvm5APInt11t* .text._ZNK4llvm5Twine11*
.text._ZNK4llvm5Twine3* .text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_c*
.text._ZdaPv*
)
/* For SPIR-V, printing, MLIR */ *(
.text._RNvXs0_NtNtCsj* .text._ZN4core3ptr248* .text._ZN4core3ptr47drop_in_place$LT$clap_builder..u*
.text._ZN5shale5input6Source5* .text._ZN5shale6r*
.text._ZN93_$LT$shale_spv..ops..behavior..FromGrammar$u20$as$u20$shale_define..declare..op..Behavior$GT$4*
)
/* For HLSL, LLVM IR */ *(
.text._RNvMs_NtNtCsjrHSEGnQ3l9_3std6* .text._RNvMsr* .text._RNvNtNtNtCsjrHSEGnQ3l9_3std3*
.text._ZL13v* .text._ZL14getI* .text._ZL15isB* .text._ZL17checkIntFloatCastIN4mlir1*
.text._ZL18getI* .text._ZL18l* .text._ZL22f* .text._ZL24f* .text._ZL26v* .text._ZL28a*
.text._ZL29fol* .text._ZL33f* .text._ZL35* .text._ZL41__mlir_ods_local_a*
.text._ZL42__mlir_ods_local_type_constraint_A*
.text._ZL43__mlir_ods_local_type_constraint_VectorOps2*
.text._ZL43__mlir_ods_local_type_constraint_VectorOps7*
.text._ZL44__mlir_ods_local_type_constraint_VectorOps11* .text._ZL48__mlir_ods_local_t*
.text._ZN103* .text._ZN104* .text._ZN105* .text._ZN108*
.text._ZN109_$LT$annotate_snippets..snippet..Message$u20$as$u20$annotate_snippets..renderer..graphics..MessageOrTitle$GT$15*
.text._ZN10shale_hlsl3ops12declarations10* .text._ZN10shale_hlsl3ops12declarations4*
.text._ZN10shale_hlsl3ops12declarations8Resource12*
.text._ZN10shale_hlsl3ops12declarations8Resource14*
.text._ZN10shale_hlsl3ops12declarations8Resource15c*
.text._ZN10shale_hlsl3ops12declarations8Resource7*
.text._ZN10shale_hlsl3ops12declarations8Resource8*
.text._ZN10shale_hlsl3ops6memory15CompareExchange6* .text._ZN10shale_hlsl3ops6memory4*
.text._ZN10shale_hlsl3ops6memory5L* .text._ZN10shale_hlsl3ops6memory5S*
.text._ZN10shale_hlsl3ops6memory9* .text._ZN10shale_hlsl3ops6values8c*
.text._ZN10shale_hlsl3ops7buffers6Handle5* .text._ZN10shale_hlsl3ops7buffers6Handle7*
.text._ZN10shale_hlsl3ops7buffers7* .text._ZN10shale_hlsl3ops7buffers8*
.text._ZN10shale_hlsl3ops9execution11S* .text._ZN10shale_hlsl5types4data1*
.text._ZN10shale_hlsl5types4data4* .text._ZN10shale_hlsl5types4data6Member3*
.text._ZN10shale_hlsl5types4data6Member4* .text._ZN10shale_hlsl5types4data6Struct3*
.text._ZN10shale_hlsl5types4data6Struct4* .text._ZN10shale_hlsl5types4data6Struct6*
.text._ZN10shale_hlsl5types4data6Struct7* .text._ZN10shale_hlsl5types4data8*
.text._ZN10shale_hlsl5types8pointers1* .text._ZN10shale_hlsl5types8pointers3Ptr7*
.text._ZN10shale_hlsl5types9resources11AnyResource11*
.text._ZN10shale_hlsl5types9resources12SubpassInput5*
.text._ZN10shale_hlsl5types9resources16StructuredBuffer3*
.text._ZN10shale_hlsl5types9resources16StructuredBuffer6* .text._ZN10shale_hlsl5types9resources9*
.text._ZN10shale_hlsl6* .text._ZN12_GLOBAL__N_126G* .text._ZN12_GLOBAL__N_136*
.text._ZN12_GLOBAL__N_16RustOp17* .text._ZN12clap_builder4util9* .text._ZN12clap_builder7builder3*
.text._ZN12clap_builder7builder7command7Command16*
.text._ZN12clap_builder7builder7command7Command17*
.text._ZN12clap_builder7builder7command7Command21*
.text._ZN12clap_builder7builder7command7Command25* .text._ZN12clap_builder7builder7command7Command3*
.text._ZN12clap_builder7builder7command7Command5* .text._ZN12shale_d* .text._ZN12shale_passes11*
.text._ZN12shale_passes13* .text._ZN12shale_passes15a* .text._ZN12shale_passes16*
.text._ZN12shale_passes17* .text._ZN12shale_passes4* .text._ZN12shale_passes6*
.text._ZN12shale_passes8analysis11descriptors8* .text._ZN12shale_passes8analysis3*
.text._ZN12shale_passes8analysis5* .text._ZN12shale_passes8s* .text._ZN12shale_passes9*
.text._ZN131* .text._ZN14* .text._ZN4core3ptr101drop_in_place$LT$sh*
.text._ZN4core3ptr109drop_in_place$LT$st* .text._ZN4core3ptr137drop_in_place$LT$h*
.text._ZN4core3ptr164drop_in_place$LT$c* .text._ZN4core3ptr198* .text._ZN4core3ptr230*
.text._ZN4core3ptr299* .text._ZN4core3ptr39d* .text._ZN4core3ptr42drop_in_place$LT$a*
.text._ZN4core3ptr45drop_in_place$LT$shale_d* .text._ZN4core3ptr46drop_in_place$LT$shale_h*
.text._ZN4core3ptr47drop_in_place$LT$shale_* .text._ZN4core3ptr51drop_in_place$LT$i*
.text._ZN4core3ptr51drop_in_place$LT$shale_p* .text._ZN4core3ptr53drop_in_place$LT$shale_p*
.text._ZN4core3ptr54drop_in_place$LT$shale..d* .text._ZN4core3ptr55drop_in_place$LT$shale_p*
.text._ZN4core3ptr56drop_in_place$LT$shale_hlsl_source..o*
.text._ZN4core3ptr56drop_in_place$LT$shale_passes..t* .text._ZN4core3ptr57drop_in_place$LT$i*
.text._ZN4core3ptr58drop_in_place$LT$shale_p* .text._ZN4core3ptr61drop_in_place$LT$shale_p*
.text._ZN4core3ptr62drop_in_place$LT$a* .text._ZN4core3ptr63drop_in_place$LT$i*
.text._ZN4core3ptr63drop_in_place$LT$shale_p* .text._ZN4core3ptr63drop_in_place$LT$shale_s*
.text._ZN4core3ptr74drop_in_place$LT$alloc..vec..Vec$LT$i*
.text._ZN4core3ptr75drop_in_place$LT$alloc..vec..Vec$LT$c* .text._ZN4core3ptr78drop_in_place$LT$cl*
.text._ZN4core3ptr80drop_in_place$LT$c*
.text._ZN4core3ptr81drop_in_place$LT$alloc..vec..Vec$LT$shale_p*
.text._ZN4core3ptr86drop_in_place$LT$s* .text._ZN4core4iter6traits8iterator8Iterator10m*
.text._ZN4core4iter6traits8iterator8Iterator7* .text._ZN4core4iter8adapters7flatten1*
.text._ZN4core5slice4sort6shared9smallsort2* .text._ZN4core5slice4sort6stable1*
.text._ZN4core5slice4sort6stable5*
.text._ZN4llvm11df_iteratorIPN4mlir5BlockENS_23df_iterator_default_setIS3_Lj1*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir13OperationNameENS_11SmallVectorIPKNS2_1*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir13OperationNameESt6*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir9AttributeENS2*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir9AttributeEPNS2_9*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir5BlockENS_6*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir6RegionENS1*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir9OperationENS_11SmallVectorIP*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir9OperationES4*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir9OperationESt10unique_ptrINS2_1*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir9OperationEjNS_12DenseMapInfoIS4_vEENS_6detail12DenseMapPairIS4_jEEEES4_jS6_S9_E1*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir9OperationEjNS_12DenseMapInfoIS4_vEENS_6detail12DenseMapPairIS4_jEEEES4_jS6_S9_E24lookupOrInsertIntoBucketIRKS4_JE*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir9OperationEjNS_12DenseMapInfoIS4_vEENS_6detail12DenseMapPairIS4_jEEEES4_jS6_S9_E24lookupOrInsertIntoBucketIS4_Jj*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir9OperationEjNS_12DenseMapInfoIS4_vEENS_6detail12DenseMapPairIS4_jEEEES4_jS6_S9_E4*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir9OperationEjNS_12DenseMapInfoIS4_vEENS_6detail12DenseMapPairIS4_jEEEES4_jS6_S9_E8*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapISt4pairIN4mlir6*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapISt5*
.text._ZN4llvm12function_refIFN4mlir10WalkResultEPNS1_9OperationEEE11callback_fnIZNO*
.text._ZN4llvm12function_refIFN4mlir14PatternBenefitERKNS1_7PatternEEE11callback_fnIZNS*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_5a*
.text._ZN4llvm12function_refIFPN4mlir9OperationES3_NS1_10StringAttrEEE11callback_fnIZNS1_2*
.text._ZN4llvm12function_refIFSt10unique_ptrIN4mlir7DialectESt14default_deleteIS3_EEvEE11callback_fnIZNS2_11MLIRContext16getOrLoadDialectINS2_2*
.text._ZN4llvm12function_refIFSt10unique_ptrIN4mlir7DialectESt14default_deleteIS3_EEvEE11callback_fnIZNS2_11MLIRContext16getOrLoadDialectINS2_4f*
.text._ZN4llvm12function_refIFSt10unique_ptrIN4mlir7DialectESt14default_deleteIS3_EEvEE11callback_fnIZNS2_11MLIRContext16getOrLoadDialectINS2_5a*
.text._ZN4llvm12function_refIFSt10unique_ptrIN4mlir7DialectESt14default_deleteIS3_EEvEE11callback_fnIZNS2_11MLIRContext16getOrLoadDialectINS2_6*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_5a*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail16FloatAttrStorageEJRNS1_4TypeERK*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail17VectorTypeStorageEJR*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail18IntegerAttrStorageEJRNS1_4*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail27FileLineColRangeAttrStorageEJR*
.text._ZN4llvm12function_refIFvPN4mlir5a* .text._ZN4llvm12function_refIFvvEE11callback_fnIZN*
.text._ZN4llvm12il* .text._ZN4llvm15SmallVectorImplIN4mlir14NamedAttributeEE1*
.text._ZN4llvm15SmallVectorImplIN4mlir4TypeEE6a* .text._ZN4llvm15SmallVectorImplIN4mlir4TypeEEa*
.text._ZN4llvm15SmallVectorImplIl*
.text._ZN4llvm23SmallVectorTemplateBaseIZN4mlir20walkAndApplyPatternsEPNS1_9OperationERKNS1_23FrozenRewritePatternSetEPNS1_12RewriterBase8ListenerEE25RegionReachableOpIteratorLb0EE9*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_2cf1*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_2cf8B*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_4func8*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith10*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith6A*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith6C*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith6D*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith6M*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith6X*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith7ShRU*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith8U*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_6vector8*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_6vector9*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKP*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_2cf1*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_2cf8B*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_2ub8*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_4func6F*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_4func8*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith10C*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith6*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith7ShRU*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith8U*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_6vector8I*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_6vector9E*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_6vector9Sh*
.text._ZN4llvm7APFloat7StorageaSEO* .text._ZN4llvm9to_vectorILj8* .text._ZN4mlir10U*
.text._ZN4mlir10Va* .text._ZN4mlir11OpInterfaceINS_15Cas* .text._ZN4mlir11OpInterfaceINS_17*
.text._ZN4mlir11OpInterfaceINS_20I* .text._ZN4mlir11OpInterfaceINS_23M*
.text._ZN4mlir11OpInterfaceINS_25W* .text._ZN4mlir11SideEffects15DefaultResourceD1*
.text._ZN4mlir11SideEffects15DefaultResourceD2* .text._ZN4mlir11SymbolTable21*
.text._ZN4mlir11SymbolTableC* .text._ZN4mlir12RewriterBase18replaceA*
.text._ZN4mlir12RewriterBase19* .text._ZN4mlir12RewriterBase2* .text._ZN4mlir12RewriterBase7*
.text._ZN4mlir12RewriterBase9replaceOpEPNS_9OperationEN* .text._ZN4mlir12RewriterBaseD*
.text._ZN4mlir13NamedAttrList3* .text._ZN4mlir13NamedAttrList5*
.text._ZN4mlir13NamedAttrList8findAttrIS* .text._ZN4mlir13TypeInterfaceINS_10* .text._ZN4mlir14P*
.text._ZN4mlir14getM* .text._ZN4mlir15F* .text._ZN4mlir15Ope* .text._ZN4mlir17P* .text._ZN4mlir17i*
.text._ZN4mlir18AttributeInterfaceINS_23* .text._ZN4mlir18AttributeInterfaceINS_2u*
.text._ZN4mlir18Sc* .text._ZN4mlir18is*
.text._ZN4mlir18op_definition_impl11verifyTraitINS_17BranchOpInterface5TraitINS_2cf1*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_2cf1*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_5arith6*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_5arith7ShRU*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_5arith8U*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait9OneRegionINS_4*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_11ZeroResultsENS2_11NSuccessorsILj2EE4ImplENS2_16AtLeastNOperandsILj1EE4ImplENS2_24AttrSizedOperandSegmentsENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_17BranchOpInterface5TraitENS_25W*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_11ZeroResultsENS2_12OneSuccessorENS2_16VariadicOperandsENS2_12OpInvariantsENS_17BranchOpInterface5TraitENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS2_12IsTerminatorEE*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_11ZeroResultsENS2_14ZeroSuccessorsENS2_16VariadicOperandsENS2_9HasParentIJNS_4*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_10VectorTypeEE4ImplENS2_14ZeroSuccessorsENS2_16AtLeastNOperandsILj2EE4ImplENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS_2*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_10VectorTypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS_20InferTypeOpInterface5TraitEN*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_10OneOperandENS2_12OpInvariantsENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS2_26SameOperandsAndResultShapeENS_1*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_12ZeroOperandsENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS2_12ConstantLikeENS_2*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_16AtLeastNOperandsILj1EE4ImplENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS_2*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS2_13IsCommutativeENS2_1*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS2_13IsCommutativeENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS_2*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS2_1*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_22*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS_22InferIntRangeInterface5TraitENS2*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS_5arith22*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_5*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait9OneRegionENS2_11ZeroResultsENS2_14ZeroSuccessorsENS2_12ZeroOperandsENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS2_1*
.text._ZN4mlir19MutableOperandRange1* .text._ZN4mlir19MutableOperandRange6assignENS_1*
.text._ZN4mlir20g* .text._ZN4mlir20v* .text._ZN4mlir20w* .text._ZN4mlir21SymbolTableCollection1*
.text._ZN4mlir21SymbolTableCollection23lookupNearestSymbolFromEPNS_9OperationENS_13*
.text._ZN4mlir21a* .text._ZN4mlir21v* .text._ZN4mlir22ExternalRewritePatternD0* .text._ZN4mlir22e*
.text._ZN4mlir22v* .text._ZN4mlir22w* .text._ZN4mlir23F*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf12CondBranchOpEE14i*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf12CondBranchOpEE15*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf12CondBranchOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf12CondBranchOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf12CondBranchOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf8BranchOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf8BranchOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf8BranchOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf8BranchOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2ub8PoisonOpEE14i*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2ub8PoisonOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2ub8PoisonOpEE8h*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6FuncOpEE14i*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6FuncOpEE15*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6FuncOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6FuncOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6FuncOpEE8h*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func8ReturnOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func8ReturnOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func8ReturnOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func8ReturnOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith10C*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AddFOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AddFOpEE15g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AddFOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AddFOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AddFOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AddIOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AddIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AddIOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AddIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AndIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AndIOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AndIOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6AndIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6C*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6DivFOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6DivFOpEE15g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6DivFOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6DivFOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6DivFOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6MulFOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6MulFOpEE15g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6MulFOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6MulFOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6MulFOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6MulIOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6MulIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6MulIOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6MulIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6XOrIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6XOrIOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6XOrIOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6XOrIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7ShRUIOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7ShRUIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7ShRUIOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7ShRUIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8UIToFPOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8UIToFPOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8UIToFPOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8UIToFPOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_6vector8I*
.text._ZN4mlir23RegisteredOperationName5ModelINS_6vector9E*
.text._ZN4mlir23RegisteredOperationName5ModelINS_6vector9Sh*
.text._ZN4mlir23RegisteredOperationName6insertINS_2*
.text._ZN4mlir23RegisteredOperationName6insertINS_4f*
.text._ZN4mlir23RegisteredOperationName6insertINS_5a*
.text._ZN4mlir23RegisteredOperationName6insertINS_6*
.text._ZN4mlir23function_interface_impl11verifyTraitINS_4* .text._ZN4mlir2OpINS_2cf1*
.text._ZN4mlir2OpINS_2cf8B* .text._ZN4mlir2OpINS_4func6F* .text._ZN4mlir2OpINS_4func8*
.text._ZN4mlir2OpINS_5arith10C* .text._ZN4mlir2OpINS_5arith6* .text._ZN4mlir2OpINS_5arith7ShRU*
.text._ZN4mlir2OpINS_5arith8U* .text._ZN4mlir2OpINS_6vector8* .text._ZN4mlir2OpINS_6vector9*
.text._ZN4mlir2cf12CondBranchOp15* .text._ZN4mlir2cf12CondBranchOp20*
.text._ZN4mlir2cf12CondBranchOp27getO* .text._ZN4mlir2cf18* .text._ZN4mlir2ub9*
.text._ZN4mlir4func11* .text._ZN4mlir4func6FuncOp15* .text._ZN4mlir4func6FuncOp20*
.text._ZN4mlir4func8ReturnOp6* .text._ZN4mlir4impl14* .text._ZN4mlir4impl19* .text._ZN4mlir4impl2*
.text._ZN4mlir5Block13* .text._ZN4mlir5Block23d* .text._ZN4mlir5arith10ConstantOp10*
.text._ZN4mlir5arith10ConstantOp15g* .text._ZN4mlir5arith10ConstantOp15s*
.text._ZN4mlir5arith10ConstantOp16* .text._ZN4mlir5arith10ConstantOp20*
.text._ZN4mlir5arith10ConstantOp21c* .text._ZN4mlir5arith10ConstantOp4*
.text._ZN4mlir5arith10ConstantOp6v* .text._ZN4mlir5arith12A* .text._ZN4mlir5arith17*
.text._ZN4mlir5arith24IntegerOverflowFlagsAttr3* .text._ZN4mlir5arith6AddFOp10*
.text._ZN4mlir5arith6AddFOp15g* .text._ZN4mlir5arith6AddFOp16* .text._ZN4mlir5arith6AddFOp20*
.text._ZN4mlir5arith6AddFOp21c* .text._ZN4mlir5arith6AddFOp25* .text._ZN4mlir5arith6AddFOp4*
.text._ZN4mlir5arith6AddIOp10* .text._ZN4mlir5arith6AddIOp16* .text._ZN4mlir5arith6AddIOp20*
.text._ZN4mlir5arith6AddIOp21c* .text._ZN4mlir5arith6AddIOp25* .text._ZN4mlir5arith6AddIOp4*
.text._ZN4mlir5arith6AndIOp10* .text._ZN4mlir5arith6AndIOp16* .text._ZN4mlir5arith6AndIOp20*
.text._ZN4mlir5arith6AndIOp4* .text._ZN4mlir5arith6CmpFOp10* .text._ZN4mlir5arith6CmpFOp15*
.text._ZN4mlir5arith6CmpFOp16* .text._ZN4mlir5arith6CmpFOp2* .text._ZN4mlir5arith6CmpFOp4*
.text._ZN4mlir5arith6CmpIOp10* .text._ZN4mlir5arith6CmpIOp15* .text._ZN4mlir5arith6CmpIOp16*
.text._ZN4mlir5arith6CmpIOp20* .text._ZN4mlir5arith6CmpIOp21c* .text._ZN4mlir5arith6CmpIOp4*
.text._ZN4mlir5arith6DivFOp10* .text._ZN4mlir5arith6DivFOp15g* .text._ZN4mlir5arith6DivFOp16*
.text._ZN4mlir5arith6DivFOp20* .text._ZN4mlir5arith6DivFOp21c* .text._ZN4mlir5arith6DivFOp25*
.text._ZN4mlir5arith6DivFOp4* .text._ZN4mlir5arith6MulFOp10* .text._ZN4mlir5arith6MulFOp15g*
.text._ZN4mlir5arith6MulFOp16* .text._ZN4mlir5arith6MulFOp20* .text._ZN4mlir5arith6MulFOp21c*
.text._ZN4mlir5arith6MulFOp25* .text._ZN4mlir5arith6MulFOp4* .text._ZN4mlir5arith6MulIOp10*
.text._ZN4mlir5arith6MulIOp16* .text._ZN4mlir5arith6MulIOp20* .text._ZN4mlir5arith6MulIOp21c*
.text._ZN4mlir5arith6MulIOp25* .text._ZN4mlir5arith6MulIOp4* .text._ZN4mlir5arith6XOrIOp10*
.text._ZN4mlir5arith6XOrIOp16* .text._ZN4mlir5arith6XOrIOp20* .text._ZN4mlir5arith6XOrIOp4*
.text._ZN4mlir5arith6detail24A* .text._ZN4mlir5arith6detail24C* .text._ZN4mlir5arith6detail24D*
.text._ZN4mlir5arith6detail24M* .text._ZN4mlir5arith6detail24X* .text._ZN4mlir5arith6detail25ShRU*
.text._ZN4mlir5arith6detail26U* .text._ZN4mlir5arith6detail28C* .text._ZN4mlir5arith7ShRUIOp10*
.text._ZN4mlir5arith7ShRUIOp16* .text._ZN4mlir5arith7ShRUIOp20* .text._ZN4mlir5arith7ShRUIOp21c*
.text._ZN4mlir5arith7ShRUIOp4* .text._ZN4mlir5arith8UIToFPOp1* .text._ZN4mlir5arith8UIToFPOp2*
.text._ZN4mlir5arith8UIToFPOp4* .text._ZN4mlir6detail12InterfaceMap11insertModelINS0_30*
.text._ZN4mlir6detail12InterfaceMap11insertModelINS0_32SymbolOpInterfaceInterfaceTraits5ModelINS_4*
.text._ZN4mlir6detail12InterfaceMap11insertModelINS0_34CallableOpInterfaceInterfaceTraits5ModelINS_4*
.text._ZN4mlir6detail12InterfaceMap11insertModelINS0_34FunctionOpInterfaceInterfaceTraits5ModelINS_4*
.text._ZN4mlir6detail12InterfaceMap11insertModelINS0_37*
.text._ZN4mlir6detail12InterfaceMap11insertModelINS0_4*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_7OpTrait11ZeroRegionsINS_2*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_7OpTrait11ZeroRegionsINS_4f*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_7OpTrait11ZeroRegionsINS_5a*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_7OpTrait11ZeroRegionsINS_6*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_7OpTrait9OneRegionINS_4*
.text._ZN4mlir6detail12InterfaceMap3getIJNS_7OpTrait9OneRegionINS_6* .text._ZN4mlir6detail13e*
.text._ZN4mlir6detail14* .text._ZN4mlir6detail18DenseArrayAttrImplIl*
.text._ZN4mlir6detail18constant_op_binderINS_9A* .text._ZN4mlir6detail19v* .text._ZN4mlir6detail22B*
.text._ZN4mlir6detail22SymbolOpInterfaceTraitINS_4*
.text._ZN4mlir6detail22storage_user_base_impl8hasTraitIJNS_1*
.text._ZN4mlir6detail24FunctionOpInterfaceTraitINS_4*
.text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_5arith10C*
.text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_5arith6*
.text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_5arith7ShRU*
.text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_6vector8*
.text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_6vector9*
.text._ZN4mlir6detail25ShapedTypeInterfaceTraits5ModelINS_10VectorTypeEE1*
.text._ZN4mlir6detail25ShapedTypeInterfaceTraits5ModelINS_10VectorTypeEE7*
.text._ZN4mlir6detail25ShapedTypeInterfaceTraits5ModelINS_10VectorTypeEE8* .text._ZN4mlir6detail25c*
.text._ZN4mlir6detail25verifyI* .text._ZN4mlir6detail27c* .text._ZN4mlir6detail29verifyB*
.text._ZN4mlir6detail30CastOpInterfaceInterfaceTraits5ModelINS_5arith8U*
.text._ZN4mlir6detail32BranchOpInterfaceInterfaceTraits5ModelINS_2cf8BranchOpEE1*
.text._ZN4mlir6detail32BranchOpInterfaceInterfaceTraits5ModelINS_2cf8BranchOpEE20*
.text._ZN4mlir6detail34FunctionOpInterfaceInterfaceTraits7*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith10ConstantOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6AddFOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6AddIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6AndIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6CmpFOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6CmpIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6DivFOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6MulFOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6MulIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6XOrIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith7ShRUIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_6vector8InsertOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_6vector9ExtractOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_6vector9ShuffleOpEE17*
.text._ZN4mlir6detail36SymbolUserOpInterfaceInterfaceTraits1*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits1*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_2cf1*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_2cf8B*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_4func8*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_5arith10C*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_5arith6*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_5arith7ShRU*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_5arith8U*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_6vector8I*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_6vector9E*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_6vector9Sh*
.text._ZN4mlir6detail40WeightedBranchOpInterfaceInterfaceTraits5ModelINS_2cf12CondBranchOpEE10g*
.text._ZN4mlir6vector13VectorD* .text._ZN4mlir6vector8InsertOp14g* .text._ZN4mlir6vector8InsertOp16*
.text._ZN4mlir6vector8InsertOp18* .text._ZN4mlir6vector8InsertOp20* .text._ZN4mlir6vector8InsertOp4*
.text._ZN4mlir6vector8InsertOp6* .text._ZN4mlir6vector9E* .text._ZN4mlir6vector9ShuffleOp16*
.text._ZN4mlir6vector9ShuffleOp20* .text._ZN4mlir6vector9ShuffleOp4*
.text._ZN4mlir6vector9ShuffleOp6* .text._ZN4mlir7Dialect12addAttributeINS_5a*
.text._ZN4mlir7Dialect12addAttributeINS_6* .text._ZN4mlir7Dialect13addOperationsIJNS_5a*
.text._ZN4mlir7Dialect13addOperationsIJNS_6* .text._ZN4mlir7Dialect22getRegisteredInterfaceINS_20*
.text._ZN4mlir7Dialect24v* .text._ZN4mlir7Dialect25* .text._ZN4mlir7OpTrait4*
.text._ZN4mlir7OpTrait9HasParentIJNS_4* .text._ZN4mlir7P* .text._ZN4mlir9Operation10moveBeforeEPS*
.text._ZN4mlir9Operation10r* .text._ZN4mlir9Operation11s* .text._ZN4mlir9Operation12*
.text._ZN4mlir9Operation14h* .text._ZN4mlir9Operation17* .text._ZN4mlir9Operation2*
.text._ZN4mlir9Operation4* .text._ZN4mlir9Operation5c* .text._ZN4mlir9Operation7s*
.text._ZN4mlir9Ty* .text._ZN5alloc11collections5btree3map25I* .text._ZN5alloc2*
.text._ZN5alloc3vec16Vec$LT$T$C$A$GT$1* .text._ZN5alloc3vec16Vec$LT$T$C$A$GT$6* .text._ZN5shale4*
.text._ZN5shale6* .text._ZN5shale7compile16* .text._ZN5shale7compile19* .text._ZN6melior15*
.text._ZN73_$LT$i* .text._ZN74_$LT$shale..d* .text._ZN75* .text._ZN78_$LT$shale_s* .text._ZN79*
.text._ZN80* .text._ZN81_$LT$shale_hlsl.* .text._ZN83_$LT$shale_h* .text._ZN84_$LT$shale.*
.text._ZN84_$LT$shale_hlsl..ops..m* .text._ZN88_$LT$shale_h* .text._ZN90*
.text._ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$3*
.text._ZN93_$LT$shale_define..declare..schema..Schema$u20$as$u20$shale_define..declare..op..Behavior$GT$1*
.text._ZN93_$LT$shale_define..declare..schema..Schema$u20$as$u20$shale_define..declare..op..Behavior$GT$7*
.text._ZN96_$LT$shale_d* .text._ZN98_$LT$shale_h* .text._ZN99*
.text._ZN9__gnu_cxx5__ops12_Iter_negateIZL2* .text._ZN9indicatif11draw_target18ProgressDrawTarget8*
.text._ZN9indicatif12* .text._ZN9indicatif5s* .text._ZN9shale_spv1* .text._ZN9shale_spv3*
.text._ZN9shale_spv6binary6e* .text._ZNK4mlir10ShapedType14g* .text._ZNK4mlir10ShapedType7*
.text._ZNK4mlir10ShapedType8* .text._ZNK4mlir11IntegerAttr6* .text._ZNK4mlir11IntegerAttr7getT*
.text._ZNK4mlir12FunctionType1* .text._ZNK4mlir12FunctionType9* .text._ZNK4mlir12OperandRange8*
.text._ZNK4mlir19MutableOperandRangei* .text._ZNK4mlir22* .text._ZNK4mlir4Type15*
.text._ZNK4mlir4Type17isS* .text._ZNK4mlir4Type2* .text._ZNK4mlir4Type9* .text._ZNK4mlir5Value6*
.text._ZNK4mlir5arith17FastMathFlagsAttr8* .text._ZNK4mlir6detail18DenseArrayAttrImplIlEc*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_4f*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_6*
.text._ZNSt17_Function_handlerIFvP*
.text._ZNSt23_Sp_counted_ptr_inplaceIN4mlir23FrozenRewritePatternSet4ImplESaIvELN9__gnu_cxx12_Lock_policyE2EE10*
.text._ZNSt38__uninitialized_construct_buf_dispatchILb0EE5__ucrIPN4mlir9*
.text._ZNSt3_V28__rotateIS*
.text._ZNSt6vectorISt10unique_ptrIN4mlir14RewritePatternESt14default_deleteIS2_EESaIS5_EE17_M_realloc_insertIJS5*
.text._ZNSt6vectorISt4pairIPN4m* .text._ZSt27__stable_partition_adaptiveIP*
.text._ZSt9__find_ifIN4llvm6detail27indexed_accessor_range_baseIN4mlir11ResultRangeEPNS3_6detail12OpResultImplENS3_8OpResultES8_S8_E8iteratorEN9__gnu_cxx5__ops12*
.text._ZZN4mlir17P* .text._ZZN4mlir20* .text._ZZN4mlir4f*
.text._ZZN4mlir6detail15StorageUserBaseINS_10V* .text.mlirA* .text.mlirDenseI* .text.mlirG*
.text.mlirLocationIsAN* .text.mlirLocationU* .text.mlirO* .text.mlirPat* .text.mlirR*
.text.mlirValueG* .text.mlirValueI* .text.mlirValueR* .text.mlirW* .text.shaleB* .text.shaleE*
.text.shaleSy*
)
/* For HLSL, MLIR */ *(
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail16FloatAttrStorageEJRNS1_4TypeER*
.text._ZN4llvm12function_refIFvPN4mlir6detail16FloatAttrStorageEEE11callback_fnIZNS2_16AttributeUniquer13getWithTypeIDINS1_9FloatAttrEJRNS1_4TypeER*
.text._ZN4mlir9F* .text._ZNK4mlir4Type5isF6* .text._mi_theap_pa* .text.mi_ab*
)
/* For HLSL, printing */ *(
.text._RNvXs2*
)
/* For LLVM IR, MLIR */ *(
.text._RNvXsv_NtNtCsgEmfK2I1SDS_4core3str7patternNtB5_11StrSearcherNtB5_8Searcher4next.*
.text._ZL22GetOrCreateOffsetCacheIt* .text._ZN12_GLOBAL__N_115MemoryBufferMemIN4llvm2*
.text._ZN4llvm12MemoryBuffer16* .text._ZN4llvm13StringMapImpl9* .text._ZN4llvm15Memo*
.text._ZN4llvm20W* .text._ZN4llvm20g* .text._ZN4llvm5APInt10t* .text._ZN4llvm5APInt14*
.text._ZN4llvm5APInt8tcI* .text._ZN4llvm5APInt8tcS* .text._ZN4llvm5APInt9*
.text._ZN4llvm6detail9IEEEFloat17c* .text._ZN4llvm6detail9IEEEFloat17d*
.text._ZN4llvm6detail9IEEEFloat19* .text._ZN4llvm6detail9IEEEFloat24c*
.text._ZN4llvm6detail9IEEEFloat25* .text._ZN4llvm6detail9IEEEFloat28r*
.text._ZN4llvm7hashing6detail23hash_combine_range_implIKj* .text._ZN4llvm9So* .text._ZN5shale9s*
.text._ZNK12_GLOBAL__N_115MemoryBufferMemIN4llvm2* .text._ZNK4llvm5APInt4z*
.text._ZNK4llvm9SourceMgr9* .text._ZNK4llvm9StringRef2* .text._ZNSt6vectorIN4llvm9So*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7*
)
/* For LLVM IR, SPIR-V */ *(
.text._ZN4core4iter8adapters1* .text._ZN5shale5input6Source4*
)
/* For LLVM IR, printing */ *(
.text._ZN4llvm16r* .text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9*
)
/* For SPIR-V, MLIR */ *(
.text._ZN5shale5spirv9* .text._ZN8tempfile4f* .text._ZN9shale_spv6bridge1*
)
/* For SPIR-V, printing */ *(
.text._RNvMs3_NtCslNYArtu3iFV_5alloc7raw_vecINtB5_6RawVecINtNtB*
.text._ZN4core3ptr101drop_in_place$LT$alloc..vec..into_iter..IntoIter$LT$sh* .text._ZN4core3ptr44*
.text._ZN4core3ptr50drop_in_place$LT$shale_* .text._ZN4core3ptr54drop_in_place$LT$shale_spv..b*
.text._ZN4core3ptr55drop_in_place$LT$shale_define..ir..b*
.text._ZN4core3ptr77drop_in_place$LT$alloc..vec..Vec$LT$s* .text._ZN9shale_spv4*
.text._ZN9shale_spv6bi*
)
/* For printing, MLIR */ *(
.text._ZN15* .text._ZN4core3str21_$LT$impl$u20$str$GT$18* .text._ZN4llvm11raw_ostream16*
.text._ZN4llvm11raw_ostream5* .text._ZN4llvm19raw_svector_ostream10*
.text._ZN4mlir6detail31OpAsmOpInterfaceInterfaceTraits13FallbackModelIN12_GLOBAL__N_15NamesEE17getD*
.text._ZN4mlir6detail31OpAsmOpInterfaceInterfaceTraits5ModelINS_8* .text._ZN5shale3j*
.text._ZN5shale9* .text._ZN6strsim4* .text._ZN74* .text._ZNK4llvm5Twine13*
.text._ZNK4llvm7APFloat15* .text._ZNK4mlir9F*
)
/* For HLSL */ *(
.text._RNvNtNtCsgEmfK2I1SDS_4core3* .text._RNvNtNtNtCsgEmfK2I1SDS_4core3num7dec2flt5*
.text._ZN10shale_hlsl3ops12declarations8Resource10* .text._ZN10shale_hlsl3ops6memory12*
.text._ZN10shale_hlsl3ops6values4* .text._ZN10shale_hlsl3ops7buffers6H*
.text._ZN10shale_hlsl3ops9execution6* .text._ZN10shale_hlsl3ops9execution9* .text._ZN17s*
.text._ZN4core3ptr53drop_in_place$LT$shale_h* .text._ZN4core3ptr54drop_in_place$LT$shale_h*
.text._ZN4core3ptr62drop_in_place$LT$shale_h* .text._ZN4core3ptr73drop_in_place$LT$shale_h*
.text._ZN4core4cell4o* .text._ZN4core4iter6traits8* .text._ZN4core5slice5*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith6SubF*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith7RemU*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_6vector14F*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_4func6*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith7RemU*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_6vector14F*
.text._ZN4mlir10S*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_5arith7RemU*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_15VariadicResultsENS2_14ZeroSuccessorsENS2_16VariadicOperandsENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_28ArgAndResultAttrsOpInterface5TraitENS_15CallOpInterface5TraitENS2*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_10VectorTypeEE4ImplENS2_14ZeroSuccessorsENS2_16VariadicOperandsENS2_12OpInvariantsENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitEE*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS_2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6CallOpEE14i*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6CallOpEE15*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6CallOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6CallOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_4func6CallOpEE8h*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6SubFOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6SubFOpEE15g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6SubFOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6SubFOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6SubFOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7RemUIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7RemUIOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7RemUIOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7RemUIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_6vector14FromElementsOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_6vector14FromElementsOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_6vector14FromElementsOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_6vector14FromElementsOpEE8*
.text._ZN4mlir2OpINS_4func6* .text._ZN4mlir2OpINS_5arith7RemU* .text._ZN4mlir2OpINS_6vector14F*
.text._ZN4mlir4func6CallOp1* .text._ZN4mlir4func6CallOp20* .text._ZN4mlir5arith6SubFOp10*
.text._ZN4mlir5arith6SubFOp15g* .text._ZN4mlir5arith6SubFOp16* .text._ZN4mlir5arith6SubFOp20*
.text._ZN4mlir5arith6SubFOp21c* .text._ZN4mlir5arith6SubFOp25* .text._ZN4mlir5arith6SubFOp4*
.text._ZN4mlir5arith6detail24SubF* .text._ZN4mlir5arith6detail25RemU* .text._ZN4mlir5arith7RemU*
.text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_5arith7RemU*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6SubFOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith7RemUIOpEE17*
.text._ZN4mlir6detail36SymbolUserOpInterfaceInterfaceTraits5ModelINS_4func6*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_5arith7RemU*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_6vector14F*
.text._ZN4mlir6vector14FromElementsOp2* .text._ZN4mlir6vector14FromElementsOp4*
.text._ZN5alloc11collections9vec_deque21VecDeque$LT$T$C$A$GT$4* .text._ZN5shale5i*
.text._ZN65_$LT$sh* .text._ZN69* .text._ZN6melior2* .text._ZN7b*
.text._ZNSt17_Function_handlerIFPN4mlir7DialectEPNS0_11MLIRContextEEZNS0_15DialectRegistry6insertINS0_2u*
.text._ZSt9__find_ifIPKN4l* .text.__floattid* .text.mlirN*
)
/* For LLVM IR */ *(
.text.L* .text._RNvMs_NtNtCsl* .text._RNvNtNtCs6* .text._RNvNtNtCsgEmfK2I1SDS_4core5slice6memchr7*
.text._RNvXs0_NtNtCsgEmfK2I1SDS_4core3str7* .text._RNvXs0_Nv*
.text._RNvXst_NtNtCsgEmfK2I1SDS_4core3str7patternReNtB5_7Pattern15is_contained_in.82* .text._Z23*
.text._ZL11F* .text._ZL11p* .text._ZL12pa* .text._ZL13D* .text._ZL13P* .text._ZL13U*
.text._ZL13getF* .text._ZL14p* .text._ZL16ad* .text._ZL16getD* .text._ZL16pa* .text._ZL17getM*
.text._ZL17getTa* .text._ZL17in* .text._ZL17m* .text._ZL17pa* .text._ZL18m* .text._ZL20getI*
.text._ZL25u* .text._ZL26g* .text._ZL29C* .text._ZL7p* .text._ZL9*
.text._ZN100_$LT$core..iter..adapters..take..Take$LT$I$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$3*
.text._ZN10shale_hlsl3ops12declarations6Global10definition6der*
.text._ZN10shale_hlsl3ops12declarations6Global10s*
.text._ZN10shale_hlsl3ops12declarations6Global11set_i*
.text._ZN10shale_hlsl3ops12declarations6Global5* .text._ZN10shale_hlsl3ops12declarations6Global7*
.text._ZN10shale_hlsl3ops6memory8* .text._ZN10shale_hlsl3ops6values8Constant4z*
.text._ZN10shale_hlsl3ops7untyped11* .text._ZN10shale_hlsl3ops7untyped12SourceLayout3*
.text._ZN10shale_hlsl3ops7untyped12SourceLayout4p*
.text._ZN10shale_hlsl3ops7untyped12SourceLayout4s* .text._ZN10shale_hlsl3ops7untyped4*
.text._ZN10shale_hlsl5types8pointers3* .text._ZN10shale_hlsl5types9resources11A* .text._ZN10shale_l*
.text._ZN12_GLOBAL__N_110C* .text._ZN12_GLOBAL__N_114C* .text._ZN12_GLOBAL__N_114RealFileSystemC*
.text._ZN12_GLOBAL__N_114RealFileSystemD0* .text._ZN12_GLOBAL__N_115M*
.text._ZN12_GLOBAL__N_117CommandLineParser16* .text._ZN12_GLOBAL__N_125C*
.text._ZN12_GLOBAL__N_126Cr* .text._ZN12_GLOBAL__N_18* .text._ZN4core3ptr45drop_in_place$LT$shale_*
.text._ZN4core3ptr51drop_in_place$LT$shale_l* .text._ZN4core3str21_$LT$impl$u20$str$GT$1*
.text._ZN4core3str7pattern13* .text._ZN4core6* .text._ZN4llvm10B* .text._ZN4llvm10ConstantFP1*
.text._ZN4llvm10ConstantFP3getERNS_11LLVMContextER* .text._ZN4llvm10ConstantFPC* .text._ZN4llvm10D*
.text._ZN4llvm10FoldingSetINS_13AttributeImplEE10*
.text._ZN4llvm10FoldingSetINS_16AttributeSetNodeEE10*
.text._ZN4llvm10FoldingSetINS_17AttributeListImplEE10* .text._ZN4llvm10Ret* .text._ZN4llvm10St*
.text._ZN4llvm10TimeR* .text._ZN4llvm10TimerGroupC* .text._ZN4llvm10U* .text._ZN4llvm10V*
.text._ZN4llvm11AttrBuilder12* .text._ZN4llvm11AttrBuilder13* .text._ZN4llvm11AttrBuilder16addAli*
.text._ZN4llvm11AttrBuilder16addN* .text._ZN4llvm11AttrBuilder22* .text._ZN4llvm11AttrBuilder5*
.text._ZN4llvm11AttrBuilderC* .text._ZN4llvm11ConstantInt3getEP*
.text._ZN4llvm11ConstantInt3getERNS_11LLVMContextER* .text._ZN4llvm11ConstantIntC*
.text._ZN4llvm11GlobalValue1* .text._ZN4llvm11GlobalValueC* .text._ZN4llvm11Ins*
.text._ZN4llvm11Integ* .text._ZN4llvm11L* .text._ZN4llvm11N* .text._ZN4llvm11P*
.text._ZN4llvm11SmallVectorINS_8* .text._ZN4llvm11i* .text._ZN4llvm12At*
.text._ZN4llvm12ConstantExpr10* .text._ZN4llvm12DenseMapBaseINS_13SmallDenseMapIPv*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir5ValueES3_NS_12DenseMapInfoIS3_vEENS_6detail12DenseMapPairIS3_S3_EEEES3_S3_S5_S8_E15*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir5ValueES3_NS_12DenseMapInfoIS3_vEENS_6detail12DenseMapPairIS3_S3_EEEES3_S3_S5_S8_E24lookupOrInsertIntoBucketIR*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir5ValueES3_NS_12DenseMapInfoIS3_vEENS_6detail12DenseMapPairIS3_S3_EEEES3_S3_S5_S8_E4*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir5ValueES3_NS_12DenseMapInfoIS3_vEENS_6detail12DenseMapPairIS3_S3_EEEES3_S3_S5_S8_E8*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapINS_5APIntES*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapINS_7*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefEN*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPKNS_5ValueEN*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPKNS_5ValueEP*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPKNS_6MDNodeES*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPKNS_6MDNodeEb*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPKNS_8MDStringEPK*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_10BasicBlockENS_13TinyPtrVectorIS3_EENS_12DenseMapInfoIS3_vEENS_6detail12DenseMapPairIS3_S5_EEEES3_S5_S7_SA_E5*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_11PointerTypeESt10unique_ptrINS_19ConstantPointerNullESt14default_deleteIS5_EENS_12DenseMapInfoIS3_vEENS_6detail12DenseMapPairIS3_S8_EEEES3_S8_SA_SD_E5*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_12F*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_13TargetExtTypeEN*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_13TargetExtTypeESt10unique_ptrINS_18ConstantTargetNoneESt14default_deleteIS5_EENS_12DenseMapInfoIS3_vEENS_6detail12DenseMapPairIS3_S8_EEEES3_S8_SA_SD_E5*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_4TypeESt10unique_ptrINS_10UndefValueESt14default_deleteIS5_EENS_12DenseMapInfoIS3_vEENS_6detail12DenseMapPairIS3_S8_EEEES3_S8_SA_SD_E5c*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_4TypeESt10unique_ptrINS_11*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_4TypeESt10unique_ptrINS_2*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_5ValueEPNS_15ValueA*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_7M*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPNS_8MetadataEP*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapISt4pairINS_12ElementCountENS_5APIntEESt10unique_ptrINS_11ConstantIntESt14default_deleteIS7_EENS_12DenseMapInfoIS5_vEENS_6detail12DenseMapPairIS5_SA_EEEES5_SA_SC_SF_E10*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapISt4pairINS_12ElementCountENS_5APIntEESt10unique_ptrINS_11ConstantIntESt14default_deleteIS7_EENS_12DenseMapInfoIS5_vEENS_6detail12DenseMapPairIS5_SA_EEEES5_SA_SC_SF_E5*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapISt4pairINS_12ElementCountENS_7APFloatEESt10unique_ptrINS_10ConstantFPESt14default_deleteIS7_EENS_12DenseMapInfoIS5_vEENS_6detail12DenseMapPairIS5_SA_EEEES5_SA_SC_SF_E10*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapISt4pairINS_12ElementCountENS_7APFloatEESt10unique_ptrINS_10ConstantFPESt14default_deleteIS7_EENS_12DenseMapInfoIS5_vEENS_6detail12DenseMapPairIS5_SA_EEEES5_SA_SC_SF_E5*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapISt4pairIPNS*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIjPNS_11P*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIjPNS_5* .text._ZN4llvm12DenseMapBaseINS_8DenseMapIjSt1*
.text._ZN4llvm12DenseMapInfoINS_5* .text._ZN4llvm12DenseMapInfoINS_7* .text._ZN4llvm12F*
.text._ZN4llvm12G* .text._ZN4llvm12MD* .text._ZN4llvm12MemoryBuffer12getMemBufferENS_1*
.text._ZN4llvm12T*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail18NameLocAttrStorageEJRNS1_10StringAttrER*
.text._ZN4llvm12function_refIFSt8optionalINSt*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getIN1*
.text._ZN4llvm12h* .text._ZN4llvm12v*
.text._ZN4llvm13AttributeImpl7ProfileERNS_16FoldingSetNodeIDENS_9Attribute8AttrKindEm*
.text._ZN4llvm13AttributeList3getERNS_11LLVMContextENS_1*
.text._ZN4llvm13AttributeList3getERNS_11LLVMContextENS_8ArrayRefISt* .text._ZN4llvm13AttributeList7*
.text._ZN4llvm13In* .text._ZN4llvm13MDA* .text._ZN4llvm13Str* .text._ZN4llvm13T* .text._ZN4llvm13p*
.text._ZN4llvm14A* .text._ZN4llvm14B* .text._ZN4llvm14ConstantVector3*
.text._ZN4llvm14ConstantVector7* .text._ZN4llvm14Do* .text._ZN4llvm14FP*
.text._ZN4llvm14FoldingSetBase10* .text._ZN4llvm14FoldingSetBase19* .text._ZN4llvm14FoldingSetBaseC*
.text._ZN4llvm14FoldingSetBaseD* .text._ZN4llvm14G* .text._ZN4llvm14object_c*
.text._ZN4llvm14raw_fd_ostreamC* .text._ZN4llvm14raw_fd_ostreamD* .text._ZN4llvm15Do*
.text._ZN4llvm15F* .text._ZN4llvm15L* .text._ZN4llvm15MetadataAsValue3*
.text._ZN4llvm15MetadataAsValueC* .text._ZN4llvm15MetadataAsValueD*
.text._ZN4llvm15SignpostEmitterC* .text._ZN4llvm15SmallPtrSetImplIPN*
.text._ZN4llvm15SmallVectorImplINS_10* .text._ZN4llvm15SmallVectorImplINS_12A*
.text._ZN4llvm15SmallVectorImplINS_13MDAttachments10AttachmentEE5*
.text._ZN4llvm15SmallVectorImplINS_8* .text._ZN4llvm15SmallVectorImplINS_9A*
.text._ZN4llvm15SmallVectorImplIPNS_10BasicBlockEEa* .text._ZN4llvm15U*
.text._ZN4llvm15ValueAsMetadata14* .text._ZN4llvm15ValueAsMetadata3* .text._ZN4llvm16At*
.text._ZN4llvm16F* .text._ZN4llvm16GenericCycleInfoINS_17GenericSSAContextINS_8FunctionEEEE5*
.text._ZN4llvm16M* .text._ZN4llvm16N* .text._ZN4llvm16U* .text._ZN4llvm16V* .text._ZN4llvm16in*
.text._ZN4llvm17Att* .text._ZN4llvm17ConstantD* .text._ZN4llvm17ConstantUniqueMapINS_9InlineAsmEE13*
.text._ZN4llvm17DiagnosticHandlerD* .text._ZN4llvm17I* .text._ZN4llvm17ModuleSlotTrackerC1EP*
.text._ZN4llvm17ModuleSlotTrackerC2EP* .text._ZN4llvm17ModuleSlotTrackerD* .text._ZN4llvm17S*
.text._ZN4llvm17Un* .text._ZN4llvm18Ex* .text._ZN4llvm18I* .text._ZN4llvm18U* .text._ZN4llvm18i*
.text._ZN4llvm19SmallPtrSetImplBase8* .text._ZN4llvm20T* .text._ZN4llvm20i*
.text._ZN4llvm21ConstantAggregateZero3* .text._ZN4llvm21Sy* .text._ZN4llvm21i*
.text._ZN4llvm22ConstantDataSequential7* .text._ZN4llvm22ConstantDataSequentialD* .text._ZN4llvm22F*
.text._ZN4llvm22U* .text._ZN4llvm22ini* .text._ZN4llvm22t* .text._ZN4llvm23R*
.text._ZN4llvm23SmallVectorTemplateBaseINS_10DataLayout11PointerSpecELb0EE9*
.text._ZN4llvm23SmallVectorTemplateBaseINS_12A* .text._ZN4llvm23SmallVectorTemplateBaseINS_9I*
.text._ZN4llvm23SmallVectorTemplateBaseIPNS_4* .text._ZN4llvm23SmallVectorTemplateBaseIPNS_5*
.text._ZN4llvm23SmallVectorTemplateBaseISt10unique_ptrINS_1*
.text._ZN4llvm23SmallVectorTemplateBaseIZNS_2cl16ExpansionContext19expandResponseFilesERNS_15SmallVectorImplIPKcEEE18ResponseFileRecordLb0EE9*
.text._ZN4llvm23UpgradeC* .text._ZN4llvm23i* .text._ZN4llvm24SpecificBumpPtrAllocatorINS*
.text._ZN4llvm24U* .text._ZN4llvm25array_pod_sort_comparatorINS_9A*
.text._ZN4llvm25array_pod_sort_comparatorIPN* .text._ZN4llvm25c*
.text._ZN4llvm26GenericConvergenceVerifierINS_17GenericSSAContextINS_8FunctionEEEE3*
.text._ZN4llvm26GenericConvergenceVerifierINS_17GenericSSAContextINS_8FunctionEEEE5*
.text._ZN4llvm27C* .text._ZN4llvm2cl14* .text._ZN4llvm2cl16ExpansionContext19*
.text._ZN4llvm2cl16ExpansionContextC* .text._ZN4llvm2cl2*
.text._ZN4llvm2cl3optINS0_13boolOrDefaultELb0ENS0_6parserIS2_EEEC*
.text._ZN4llvm2cl3optINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEELb1ENS0_6parserIS7_EEEC*
.text._ZN4llvm2cl3optImLb0ENS0_6parserImEEEC*
.text._ZN4llvm2cl4listINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEENS_12DebugCounterENS0_6parserIS7_EEEC*
.text._ZN4llvm2cl5* .text._ZN4llvm2cl6Option11* .text._ZN4llvm2cl6Option13*
.text._ZN4llvm2cl6OptionC* .text._ZN4llvm2cl6parserIb* .text._ZN4llvm3ARM2* .text._ZN4llvm3U*
.text._ZN4llvm3sys2fs6statusEi* .text._ZN4llvm3sys2fsL10* .text._ZN4llvm3sys4path16*
.text._ZN4llvm3sys4path8* .text._ZN4llvm3vfs17* .text._ZN4llvm4T* .text._ZN4llvm4User16*
.text._ZN4llvm4UserD* .text._ZN4llvm4Userd* .text._ZN4llvm4Usern* .text._ZN4llvm4d*
.text._ZN4llvm4e* .text._ZN4llvm5APInt10* .text._ZN4llvm5APIntC1EjNS_9*
.text._ZN4llvm5APIntC2EjNS_9* .text._ZN4llvm5APIntmIER* .text._ZN4llvm5APIntmLEm*
.text._ZN4llvm5ValIDC2Ev* .text._ZN4llvm5ValIDD* .text._ZN4llvm5Value11* .text._ZN4llvm5Value12*
.text._ZN4llvm5Value13c* .text._ZN4llvm5Value16* .text._ZN4llvm5Value18* .text._ZN4llvm5Value6*
.text._ZN4llvm5Value7* .text._ZN4llvm5ValueC* .text._ZN4llvm5ValueD* .text._ZN4llvm5n*
.text._ZN4llvm5s* .text._ZN4llvm6A* .text._ZN4llvm6M* .text._ZN4llvm6T*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_2u*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith5*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith5*
.text._ZN4llvm6detail9IEEEFloat14h* .text._ZN4llvm6detail9IEEEFloata* .text._ZN4llvm6u*
.text._ZN4llvm7APFloat7* .text._ZN4llvm7APFloatC* .text._ZN4llvm7CmpInstC* .text._ZN4llvm7L*
.text._ZN4llvm7M* .text._ZN4llvm7hashing6detail23hash_combine_range_implIKPNS_4*
.text._ZN4llvm7hashing6detail23hash_combine_range_implIKPNS_8M*
.text._ZN4llvm7hashing6detail23hash_combine_range_implIPKNS_9M* .text._ZN4llvm7p*
.text._ZN4llvm8ArgumentC* .text._ZN4llvm8Ca* .text._ZN4llvm8Constant12* .text._ZN4llvm8DenseMapIPK*
.text._ZN4llvm8DenseMapIjS* .text._ZN4llvm8F* .text._ZN4llvm8LLParser10*
.text._ZN4llvm8LLParser11parseDe* .text._ZN4llvm8LLParser11parseG* .text._ZN4llvm8LLParser11parseM*
.text._ZN4llvm8LLParser11parseUInt3* .text._ZN4llvm8LLParser12getGlobalValER*
.text._ZN4llvm8LLParser12parseCo* .text._ZN4llvm8LLParser12parseDe* .text._ZN4llvm8LLParser12parseL*
.text._ZN4llvm8LLParser13parseMD* .text._ZN4llvm8LLParser13parseMet*
.text._ZN4llvm8LLParser14parseN* .text._ZN4llvm8LLParser15parseA* .text._ZN4llvm8LLParser15parseB*
.text._ZN4llvm8LLParser15parseM* .text._ZN4llvm8LLParser15parseS* .text._ZN4llvm8LLParser16P*
.text._ZN4llvm8LLParser16parseG* .text._ZN4llvm8LLParser16parseI* .text._ZN4llvm8LLParser16parseN*
.text._ZN4llvm8LLParser17parseAr* .text._ZN4llvm8LLParser17parseCm*
.text._ZN4llvm8LLParser17parseFunctionB* .text._ZN4llvm8LLParser17parseM*
.text._ZN4llvm8LLParser18parseE* .text._ZN4llvm8LLParser18parseI* .text._ZN4llvm8LLParser18parseN*
.text._ZN4llvm8LLParser18parseP* .text._ZN4llvm8LLParser18parseS* .text._ZN4llvm8LLParser18parseT*
.text._ZN4llvm8LLParser18v* .text._ZN4llvm8LLParser19c* .text._ZN4llvm8LLParser19parseE*
.text._ZN4llvm8LLParser19parseF* .text._ZN4llvm8LLParser19parseOptionalC*
.text._ZN4llvm8LLParser19parseSo* .text._ZN4llvm8LLParser19parseUn* .text._ZN4llvm8LLParser19r*
.text._ZN4llvm8LLParser19v* .text._ZN4llvm8LLParser20parseA* .text._ZN4llvm8LLParser20parseO*
.text._ZN4llvm8LLParser20parseS* .text._ZN4llvm8LLParser21parseS* .text._ZN4llvm8LLParser21parseT*
.text._ZN4llvm8LLParser22c* .text._ZN4llvm8LLParser22parseG*
.text._ZN4llvm8LLParser22parseOptionalA* .text._ZN4llvm8LLParser22parseT*
.text._ZN4llvm8LLParser23parseM* .text._ZN4llvm8LLParser23parseS* .text._ZN4llvm8LLParser24parseI*
.text._ZN4llvm8LLParser24parseOptionalC* .text._ZN4llvm8LLParser24parseOptionalT*
.text._ZN4llvm8LLParser25E* .text._ZN4llvm8LLParser26parseF*
.text._ZN4llvm8LLParser27parseOptionalD* .text._ZN4llvm8LLParser27parseOptionalO*
.text._ZN4llvm8LLParser31parseO* .text._ZN4llvm8LLParser3R* .text._ZN4llvm8LLParser7*
.text._ZN4llvm8LLParser8* .text._ZN4llvm8LLParser9* .text._ZN4llvm8LLParserC*
.text._ZN4llvm8LLParserD*
.text._ZN4llvm8LoadInstC1EPNS_4TypeEPNS_5ValueERKNS_5TwineEbNS_5AlignENS_14A*
.text._ZN4llvm8LoadInstC2EPNS_4TypeEPNS_5ValueERKNS_5TwineEbNS_5AlignENS_14A* .text._ZN4llvm8M*
.text._ZN4llvm9Ar* .text._ZN4llvm9Attribute14* .text._ZN4llvm9Attribute15*
.text._ZN4llvm9Attribute17* .text._ZN4llvm9Attribute19g* .text._ZN4llvm9Attribute20getWithM*
.text._ZN4llvm9Attribute3getERNS_11LLVMContextENS0_8AttrKindEm*
.text._ZN4llvm9Attribute3getERNS_11LLVMContextENS_* .text._ZN4llvm9Int*
.text._ZN4llvm9SetVectorIPNS_4* .text._ZN4llvm9Sto* .text._ZN4llvm9StringMapINS_8*
.text._ZN4llvm9StringMapIP* .text._ZN4llvm9StringMapISt1* .text._ZN4llvm9StringMapISt4pairIPNS_4*
.text._ZN4llvm9StringMapIh*
.text._ZN4llvm9StringMapIjNS_15MallocAllocatorEE21try_emplace_with_hashIJj* .text._ZN4llvmpL*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_5arith5*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2ub8PoisonOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2ub8PoisonOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2ub8PoisonOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2ub8PoisonOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith5OrIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith5OrIOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith5OrIOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith5OrIOpEE8* .text._ZN4mlir2OpINS_2u*
.text._ZN4mlir2OpINS_5arith5* .text._ZN4mlir2ub8PoisonOp20* .text._ZN4mlir5arith5OrIOp10*
.text._ZN4mlir5arith5OrIOp16* .text._ZN4mlir5arith5OrIOp20* .text._ZN4mlir5arith5OrIOp4*
.text._ZN4mlir5arith6detail23* .text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_5arith5*
.text._ZN4mlir6detail32BranchOpInterfaceInterfaceTraits5ModelINS_2cf12CondBranchOpEE1*
.text._ZN4mlir6detail32BranchOpInterfaceInterfaceTraits5ModelINS_2cf12CondBranchOpEE20*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith5OrIOpEE17*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_2u*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_5arith5*
.text._ZN4mlir7NameLoc3getENS_10StringAttrEN* .text._ZN6memchr4arch6x86_644*
.text._ZN6memchr6memmem8searcher18searcher_kind_a*
.text._ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4*
.text._ZNK4llvm10BasicBlock10* .text._ZNK4llvm10Co* .text._ZNK4llvm10DataLayout1*
.text._ZNK4llvm10StructType7g* .text._ZNK4llvm11AttrBuilder13* .text._ZNK4llvm11AttrBuilder8c*
.text._ZNK4llvm11GlobalValue13* .text._ZNK4llvm11GlobalValue9* .text._ZNK4llvm11Instruction11g*
.text._ZNK4llvm11Instruction12* .text._ZNK4llvm11Instruction16g* .text._ZNK4llvm11Instruction18*
.text._ZNK4llvm11Instruction8* .text._ZNK4llvm11LLVMContext11* .text._ZNK4llvm11LLVMContext2*
.text._ZNK4llvm11NamedMDNode1* .text._ZNK4llvm11NamedMDNode7* .text._ZNK4llvm12AttributeSet12getA*
.text._ZNK4llvm12AttributeSet12h* .text._ZNK4llvm12AttributeSet16* .text._ZNK4llvm12AttributeSet3*
.text._ZNK4llvm12AttributeSet5* .text._ZNK4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefENS_9*
.text._ZNK4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefEPNS_2* .text._ZNK4llvm13AttributeI*
.text._ZNK4llvm13AttributeList10* .text._ZNK4llvm13AttributeList11getR*
.text._ZNK4llvm13AttributeList13* .text._ZNK4llvm13AttributeList14*
.text._ZNK4llvm13AttributeList16* .text._ZNK4llvm13AttributeList19g*
.text._ZNK4llvm13AttributeList19h* .text._ZNK4llvm13AttributeList20*
.text._ZNK4llvm13AttributeList23removeAttributesAtIndexERNS_11LLVMContextEj*
.text._ZNK4llvm13AttributeList3* .text._ZNK4llvm13AttributeList5b* .text._ZNK4llvm13AttributeList9*
.text._ZNK4llvm13DominatorTree9dominatesEPKNS_5ValueER* .text._ZNK4llvm13TargetExtType13*
.text._ZNK4llvm16F* .text._ZNK4llvm17DominatorTreeBaseINS_10BasicBlockELb0EE9*
.text._ZNK4llvm22ConstantDataSequential16* .text._ZNK4llvm22ConstantDataSequential19getElementAsI*
.text._ZNK4llvm22ConstantDataSequential8* .text._ZNK4llvm2cl3optIbLb0ENS0_6parserIbEEE2*
.text._ZNK4llvm2cl3sub5applyINS0_3optIb* .text._ZNK4llvm4Type1* .text._ZNK4llvm4Type22g*
.text._ZNK4llvm4Type3* .text._ZNK4llvm4Type7* .text._ZNK4llvm5APInt11z* .text._ZNK4llvm5APInt5*
.text._ZNK4llvm5APInt7c* .text._ZNK4llvm5Value10getC* .text._ZNK4llvm5Value11*
.text._ZNK4llvm5Value12* .text._ZNK4llvm5Value14g* .text._ZNK4llvm5Value15* .text._ZNK4llvm5Value17*
.text._ZNK4llvm5Value7* .text._ZNK4llvm6APSInt1* .text._ZNK4llvm6Module11*
.text._ZNK4llvm6Module13getN* .text._ZNK4llvm6Module16* .text._ZNK4llvm7APFloat14bitc*
.text._ZNK4llvm8CallBase12* .text._ZNK4llvm8CallBase14g* .text._ZNK4llvm8CallBase19*
.text._ZNK4llvm8CallBase20* .text._ZNK4llvm8CallBase25h* .text._ZNK4llvm8Constant11isN*
.text._ZNK4llvm8Constant14* .text._ZNK4llvm8Constant23* .text._ZNK4llvm8F* .text._ZNK4llvm8MD*
.text._ZNK4llvm9Attribute13* .text._ZNK4llvm9Attribute14i* .text._ZNK4llvm9Attribute15g*
.text._ZNK4llvm9Attribute16* .text._ZNK4llvm9Attribute17* .text._ZNK4llvm9SourceMgr16*
.text._ZNK4llvm9StringRef12* .text._ZNK4llvm9StringRef5splitERNS_15SmallVectorImplIS0_EEc*
.text._ZNSt17_Function_handlerIFSt8optionalINS* .text._ZNSt17_Function_handlerIFv1*
.text._ZNSt17_Function_handlerIFvRKN4l*
.text._ZNSt17_Function_handlerIFvRKbEN12_GLOBAL__N_117DebugCounterOwner17PrintDebugCounterMUlS1_E_EE1*
.text._ZNSt3_V215* .text._ZNSt3_V28__rotateIPN4mlir9* .text._ZNSt3mapINS* .text._ZNSt3mapIP*
.text._ZNSt6vectorIPN4llvm4TypeESaIS2_EE9*
.text._ZNSt6vectorISt10unique_ptrIN4llvm12GenericCycleINS1_17GenericSSAContextINS1_8FunctionEEEEESt14default_deleteIS6_EESaIS9_EED*
.text._ZNSt6vectorIjSaIjEEa* .text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE10*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6r*
.text._ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEp* .text._ZNSt8_Rb_treeIN4llvm1*
.text._ZNSt8_Rb_treeIN4llvm5ValIDESt4pairIKS1_PNS0_11GlobalValueEESt10_Select1stIS6_ESt4lessIS1_ESaIS6_EE8*
.text._ZNSt8_Rb_treeIN4llvm5ValIDESt4pairIKS1_St3mapIS1_PNS0_11GlobalValueESt4lessIS1_ESaIS2_IS3_S6_EEEESt10_Select1stISC_ES8_SaISC_EE4*
.text._ZNSt8_Rb_treeIN4llvm5ValIDESt4pairIKS1_St3mapIS1_PNS0_11GlobalValueESt4lessIS1_ESaIS2_IS3_S6_EEEESt10_Select1stISC_ES8_SaISC_EE8*
.text._ZNSt8_Rb_treeINS* .text._ZNSt8_Rb_treeIPN4llvm5* .text._ZNSt8_Rb_treeIjSt4pairIKjN4llvm1*
.text._ZNSt8_Rb_treeIjSt4pairIKjN4llvm9StringRefEESt10_Select1stIS4_ESt4lessIjESaIS4_EE8*
.text._ZNSt8_Rb_treeIjSt4pairIKjS0_IPN4llvm11GlobalValueENS2_5SMLocEEESt10_Select1stIS7_ESt4lessIjESaIS7_EE8*
.text._ZNSt8_Rb_treeIjSt4pairIKjS0_IPN4llvm4TypeENS2_5SMLocEEESt10_Select1stIS7_ESt4lessIjESaIS7_EE8*
.text._ZNSt8_Rb_treeIjSt4pairIKjS0_IPN4llvm5ValueENS2_5SMLocEEESt10_Select1stIS7_ESt4lessIjESaIS7_EE8*
.text._ZNSt8_Rb_treeIjSt4pairIKjS0_IS*
.text._ZNSt8_Rb_treeIjSt4pairIKjSt6vectorIS0_IPN4llvm12AliasSummaryENS3_5SMLocEESaIS7_EEESt10_Select1stISA_ESt4lessIjESaISA_EE8*
.text._ZNSt8_Rb_treeIjSt4pairIKjSt6vectorIS0_IPN4llvm9ValueInfoENS3_5SMLocEESaIS7_EEESt10_Select1stISA_ESt4lessIjESaISA_EE8*
.text._ZNSt8_Rb_treeIjSt4pairIKjSt6vectorIS0_IPmN4llvm5SMLocEESaIS6_EEESt10_Select1stIS9_ESt4lessIjESaIS9_EE8*
.text._ZSt16__introsort_loopIPSt4pairIP* .text._ZSt22__final_insertion_sortIPSt4pairIP*
.text._ZSt28* .text._ZSt4swapIN4mlir9*
.text._ZStplIcSt11char_traitsIcESaIcEENSt7__cxx1112basic_stringIT_T0_T1_EEOS8_S*
.text._ZStplIcSt11char_traitsIcESaIcEENSt7__cxx1112basic_stringIT_T0_T1_EEP*
.text.mlirLocationNameGet* .text.shaleL*
)
/* For MLIR */ *(
.text._ZN12_GLOBAL__N_115O* .text._ZN12_GLOBAL__N_117CustomOpAsmParser11*
.text._ZN12_GLOBAL__N_117CustomOpAsmParser12* .text._ZN12_GLOBAL__N_117CustomOpAsmParser14*
.text._ZN12_GLOBAL__N_16RustOp18* .text._ZN12_GLOBAL__N_16RustOp20*
.text._ZN12_GLOBAL__N_16RustOp21p* .text._ZN12_GLOBAL__N_16RustOp27*
.text._ZN4core3ptr101drop_in_place$LT$s* .text._ZN4core3ptr109drop_in_place$LT$s*
.text._ZN4core3ptr147drop_in_place$LT$s* .text._ZN4core3ptr26*
.text._ZN4llvm11SmallVectorINS_9StringS*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPKN4mlir21OpAsmDialectInterfaceENS_9StringMapISt4pairINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEENS2_24AsmDialectResourceHandleEENS_15MallocAllocatorEEENS_12DenseMapInfoIS5_vEENS_6detail12DenseMapPairIS5_SH_EEEES5_SH_SJ_SM_E1*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir5BlockENS_5*
.text._ZN4llvm12function_refIFN4mlir10WalkResultEPNS1_9OperationEEE11callback_fnIZN1*
.text._ZN4llvm12function_refIFNS_11ParseResultEvEE11callback_fnIZN12_GLOBAL__N_115*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail16F*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail17V*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail27*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail17V*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail27*
.text._ZN4llvm12function_refIFvPN4mlir6detail16F* .text._ZN4llvm12function_refIFvPN4mlir6detail17V*
.text._ZN4llvm12function_refIFvPN4mlir6detail27* .text._ZN4llvm21P* .text._ZN4llvm22P*
.text._ZN4llvm23SmallVectorTemplateBaseIN12_GLOBAL__N_115OperationParser20IsolatedSSANameScopeELb0EE1*
.text._ZN4llvm23SmallVectorTemplateBaseINS_8D* .text._ZN4llvm23SmallVectorTemplateBaseINS_9StringS*
.text._ZN4llvm5APIntm* .text._ZN4llvm5APIntpL* .text._ZN4llvm6detail18UniqueFunctionBaseINS_11*
.text._ZN4llvm7APFloat17* .text._ZN4llvm9StringMapIN4mlir4* .text._ZN4llvm9StringMapINS_1*
.text._ZN4llvm9StringR* .text._ZN4mlir10V* .text._ZN4mlir10is* .text._ZN4mlir11Float6*
.text._ZN4mlir11OpAsmParserD* .text._ZN4mlir13TypeInterfaceINS_26V*
.text._ZN4mlir14OperationState11* .text._ZN4mlir14OperationState13* .text._ZN4mlir14OperationState9*
.text._ZN4mlir14OperationStateC1ENS_8LocationENS_13OperationNameE*
.text._ZN4mlir14OperationStateC2ENS_8LocationENS_13OperationNameE* .text._ZN4mlir15p*
.text._ZN4mlir16FileLineColRange3getEP* .text._ZN4mlir18p*
.text._ZN4mlir23RegisteredOperationName5ModelINS_8ModuleOpEE18* .text._ZN4mlir5L* .text._ZN4mlir5T*
.text._ZN4mlir6detail11S* .text._ZN4mlir6detail11TypeUniquer13getWithTypeIDINS_1*
.text._ZN4mlir6detail13AsmParserImplINS_11OpAsmParserEE14parseA*
.text._ZN4mlir6detail13AsmParserImplINS_11OpAsmParserEE18g*
.text._ZN4mlir6detail13AsmParserImplINS_11OpAsmParserEE18parseO*
.text._ZN4mlir6detail13AsmParserImplINS_11OpAsmParserEE19*
.text._ZN4mlir6detail13AsmParserImplINS_11OpAsmParserEE20*
.text._ZN4mlir6detail13AsmParserImplINS_11OpAsmParserEE23*
.text._ZN4mlir6detail13AsmParserImplINS_11OpAsmParserEE3*
.text._ZN4mlir6detail13AsmParserImplINS_11OpAsmParserEE9parseT*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE17parseOptionalL*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE18g*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE18parseOptionalCom*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE20parseOptionalG*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE20parseOptionalI*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE20parseOptionalKeywordEPN4llvm9StringRefE*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE20parseOptionalL*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE20parseOptionalR*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE23*
.text._ZN4mlir6detail13AsmParserImplINS_16DialectAsmParserEE9parseT*
.text._ZN4mlir6detail15StorageUserBaseINS_10V* .text._ZN4mlir6detail6Parser10*
.text._ZN4mlir6detail6Parser14* .text._ZN4mlir6detail6Parser15parseV*
.text._ZN4mlir6detail6Parser17parseExtendedT* .text._ZN4mlir6detail6Parser19parseO*
.text._ZN4mlir6detail6Parser20* .text._ZN4mlir6detail6Parser21parseX*
.text._ZN4mlir6detail6Parser22parseD* .text._ZN4mlir6detail6Parser23parseC*
.text._ZN4mlir6detail6Parser24parseV* .text._ZN4mlir6detail6Parser27parseI*
.text._ZN4mlir6detail6Parser9p* .text._ZN4mlir7Builder13getS* .text._ZN4mlir8ModuleOp5*
.text._ZN4mlir9AsmParserD*
.text._ZN91_$LT$shale_spv..types..FromGrammar$u20$as$u20$shale_define..declare..data..DataBehavior$GT$5p*
.text._ZN93_$LT$shale_define..declare..schema..Schema$u20$as$u20$shale_define..declare..op..Behavior$GT$5*
.text._ZN93_$LT$shale_spv..ops..behavior..FromGrammar$u20$as$u20$shale_define..declare..op..Behavior$GT$5pa*
.text._ZN94_$LT$shale_spv..ops..global..GlobalBehavior$u20$as$u20$shale_define..declare..op..Behavior$GT$5pa*
.text._ZN94_$LT$shale_spv..ops..reference..RefBehavior$u20$as$u20$shale_define..declare..op..Behavior$GT$5pa*
.text._ZN97_$LT$shale_spv..ops..structure..StructBehavior$u20$as$u20$shale_define..declare..op..Behavior$GT$5pa*
.text._ZN98_$LT$shale_spv..ops..function..FunctionBehavior$u20$as$u20$shale_define..declare..op..Behavior$GT$5pa*
.text._ZNK12_GLOBAL__N_111RustDialect9* .text._ZNK12_GLOBAL__N_117C* .text._ZNK4llvm9StringRef11*
.text._ZNK4mlir13N* .text._ZNK4mlir5T*
.text._ZNK4mlir6detail13AsmParserImplINS_11OpAsmParserEE10getB*
.text._ZNK4mlir6detail13AsmParserImplINS_16DialectAsmParserEE10getB* .text._ZNK4mlir9As* .text.__w*
.text.shalePa* .text.shaleR*
)
/* For SPIR-V */ *(
.text._RNvMs16_NtCsjrHSEGnQ3l9_3std4pathNtB6_4Path15* .text._RNvMs3* .text._RNvXso* .text._ZN129*
.text._ZN135* .text._ZN4core3ptr42drop_in_place$LT$shale.*
.text._ZN4core3ptr48drop_in_place$LT$shale.* .text._ZN5shale3o* .text._ZN68* .text._ZN71_$LT$s*
.text._ZN85_$LT$sh* .text._ZN8tempfile4* .text._ZN9shale_o*
)
/* For printing */ *(
.text._RINvNtNtCsgEmfK2I1SDS_4core3fmt5float32float_to_decimal_common_shortestf*
.text._RNvMsa_NtCsgE* .text._RNvNtNtNtNtCsgEmfK2I1SDS_4core3num7flt2dec8strategy5*
.text._RNvXs1H_NtCslNYArtu3iFV_5alloc6stringxNtB6_12SpecToString14spec_to_string.9* .text._ZL14wr*
.text._ZL18printD* .text._ZL18sa* .text._ZL19w* .text._ZL20p* .text._ZN12_GLOBAL__N_110*
.text._ZN12_GLOBAL__N_112S* .text._ZN12_GLOBAL__N_116AliasInitializer2*
.text._ZN12_GLOBAL__N_116AliasInitializer5visitEN4mlir4* .text._ZN12_GLOBAL__N_116O*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter11*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter12printN*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter12printOperandEN4mlir5ValueE*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter14d*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter14i*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter14printS*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter15*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter2*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter32*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter5*
.text._ZN12_GLOBAL__N_126DummyAliasOperationPrinter9*
.text._ZN12_GLOBAL__N_127DummyAliasDialectAsmPrinter10printAliasEN4mlir4*
.text._ZN12_GLOBAL__N_127DummyAliasDialectAsmPrinter15*
.text._ZN12_GLOBAL__N_127DummyAliasDialectAsmPrinter9* .text._ZN12_GLOBAL__N_14Sink1*
.text._ZN12_GLOBAL__N_16RustOp1* .text._ZN4llvm11raw_ostream14f* .text._ZN4llvm11raw_ostream6*
.text._ZN4llvm11raw_ostreamlsEl* .text._ZN4llvm11raw_ostreamlsEm*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir5ValueENS_9*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIN4mlir5ValueEj*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPKN4mlir1* .text._ZN4llvm12DenseMapBaseINS_8DenseMapIPKvj*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir5BlockEN12_GLOBAL__N_19*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail18I*
.text._ZN4llvm12function_refIFvN4mlir4TypeEEE11callback_fnIZN1*
.text._ZN4llvm12function_refIFvN4mlir4TypeENS0_IFvNS1_9AttributeEEEENS0_IFvS2_EEEEE11callback_fnIZNS1_6detail15StorageUserBaseINS1_10V*
.text._ZN4llvm12function_refIFvN4mlir4TypeENS0_IFvNS1_9AttributeEEEENS0_IFvS2_EEEEE11callback_fnIZNS1_6detail15StorageUserBaseINS1_11Float3*
.text._ZN4llvm12function_refIFvN4mlir4TypeENS0_IFvNS1_9AttributeEEEENS0_IFvS2_EEEEE11callback_fnIZNS1_6detail15StorageUserBaseINS1_11I*
.text._ZN4llvm12function_refIFvN4mlir5ValueEN* .text._ZN4llvm12function_refIFvPN4mlir5BlockEN*
.text._ZN4llvm12function_refIFvPvNS_9StringRefEEE11callback_fnIZN12_GLOBAL__N_14DataIN4mlir4*
.text._ZN4llvm12function_refIFvPvNS_9StringRefEEE11callback_fnIZN12_GLOBAL__N_15*
.text._ZN4llvm12function_refIFvPvNS_9StringRefEEE11callback_fnIZNK*
.text._ZN4llvm13write_integerERNS_11raw_ostreamEl*
.text._ZN4llvm13write_integerERNS_11raw_ostreamEm* .text._ZN4llvm15SmallVectorImplIcEa*
.text._ZN4llvm15SmallVectorImplIm* .text._ZN4llvm18raw_string_ostream10*
.text._ZN4llvm20ScopedHashTableScopeIN* .text._ZN4llvm23SmallVectorTemplateBaseISt4pairIPKv*
.text._ZN4llvm6detail18UniqueFunctionBaseIvJPN4mlir9OperationERNS2_12OpAsmPrinterENS_9StringRefEEE8CallImplIKZNS2_2OpINS2_8*
.text._ZN4mlir10AsmPrinter12* .text._ZN4mlir10AsmPrinter14* .text._ZN4mlir10AsmPrinter15*
.text._ZN4mlir10AsmPrinter2* .text._ZN4mlir10AsmPrinter4Impl13* .text._ZN4mlir10AsmPrinter4Impl16*
.text._ZN4mlir10AsmPrinter4Impl21printO* .text._ZN4mlir10AsmPrinter4Impl9*
.text._ZN4mlir10AsmPrinter4ImplC* .text._ZN4mlir10AsmPrinter9* .text._ZN4mlir11OpInterfaceINS_16*
.text._ZN4mlir13TypeInterfaceINS_1* .text._ZN4mlir15O* .text._ZN4mlir17DialectAsmPrinterD1*
.text._ZN4mlir17DialectAsmPrinterD2* .text._ZN4mlir19Pr*
.text._ZN4mlir23RegisteredOperationName5ModelINS_8ModuleOpEE13*
.text._ZN4mlir33AttrTypeImmediateSubElementWalker4walkENS_4* .text._ZN4mlir5Block12i*
.text._ZN4mlir5Block20getS* .text._ZN4mlir6detail12A*
.text._ZN4mlir6detail31OpAsmOpInterfaceInterfaceTraits1* .text._ZN4mlir7OpS* .text._ZN4mlir8A*
.text._ZN4mlir9Operation5* .text._ZN73_$LT$shale_s* .text._ZN91_$LT$shale_s* .text._ZN93*
.text._ZN94_$LT$sh* .text._ZN97_$LT$sh* .text._ZN98* .text._ZNK12_GLOBAL__N_111S*
.text._ZNK12_GLOBAL__N_112S* .text._ZNK12_GLOBAL__N_126D* .text._ZNK12_GLOBAL__N_127D*
.text._ZNK12_GLOBAL__N_128BuiltinOpAsmDialectInterface14b*
.text._ZNK12_GLOBAL__N_128BuiltinOpAsmDialectInterface8getAliasEN4mlir4*
.text._ZNK12_GLOBAL__N_17Aliases8getAliasEN4mlir4*
.text._ZNK4llvm12DenseMapBaseINS_8DenseMapINS_9StringRefEP* .text._ZNK4mlir10As*
.text._ZNK4mlir12AbstractType24* .text._ZNK4mlir21OpAsmDialectInterface14*
.text._ZSt12__move_mergeIPS* .text._ZSt16__insertion_sortIPS* .text._ZSt16__introsort_loopIPN1*
.text._ZSt16__merge_adaptiveIPSt4pairIPKv* .text._ZSt22__stable_sort_adaptiveIPSt4pairIPKv*
.text._ZSt24__merge_sort_with_bufferIPSt4pairIPKv* .text.shalePrintN* .text.shalePrintO*
.text.shalePrintR* .text.shalePrintS* .text.shalePrintT* .text.shalePrinte* .text.shaleW*
)
/* For some shaders */ *(
.text._RINvNvNtCsjrHSEGnQ3l9_3std2io19default_read_to_end16small_probe_readN* .text._RNvMsa_NtN*
.text._RNvNtCslNYArtu3iFV_5alloc5boxed14box_new_uninit.81* .text._RNvNvNtC* .text._ZL13t*
.text._ZL17c* .text._ZL18con* .text._ZL23c* .text._ZL8e* .text._ZN100_$LT$c* .text._ZN10shale_hlsl1*
.text._ZN10shale_hlsl3ops10intrinsics4P* .text._ZN10shale_hlsl3ops10intrinsics8F*
.text._ZN10shale_hlsl3ops10intrinsics9* .text._ZN10shale_hlsl3ops12declarations6Global13*
.text._ZN10shale_hlsl3ops6* .text._ZN10shale_hlsl3ops7buffers5* .text._ZN10shale_hlsl3ops7buffers6L*
.text._ZN10shale_hlsl3ops8m* .text._ZN10shale_hlsl3ops9execution13*
.text._ZN10shale_hlsl5types4data5Array3* .text._ZN10shale_hlsl5types4data5Array7*
.text._ZN10shale_hlsl5types4data6Matrix3* .text._ZN10shale_hlsl5types4data6Matrix9*
.text._ZN10shale_hlsl5types4data6Member2* .text._ZN4core3ptr220drop_in_place$LT$c*
.text._ZN4core3ptr229drop_in_place$LT$s* .text._ZN4core3ptr57drop_in_place$LT$shale_passes..si*
.text._ZN4core3ptr67drop_in_place$LT$$* .text._ZN4core4iter8adapters6* .text._ZN4core5slice2*
.text._ZN4core5slice4sort6shared5* .text._ZN4core5slice4sort6shared9smallsort11*
.text._ZN4llvm11SmallVectorINS_5APIntELj4* .text._ZN4llvm11SmallVectorINS_7*
.text._ZN4llvm12DenseMapBaseINS_8DenseMapIPN4mlir5BlockES*
.text._ZN4llvm12function_refIFPN4mlir14StorageUniquer11BaseStorageERNS2_16StorageAllocatorEEE11callback_fnIZNS2_3getINS1_6detail31*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail16FloatAttrStorageEJRNS1_4TypeER*
.text._ZN4llvm12function_refIFbPKN4mlir14StorageUniquer11BaseStorageEEE11callback_fnIZNS2_3getINS1_6detail31*
.text._ZN4llvm12function_refIFvN4mlir16OpaquePropertiesEEE11callback_fnIZNS1_14OperationState18getOrAddPropertiesINS1_5arith6detail28C*
.text._ZN4llvm12function_refIFvPN4mlir6detail31* .text._ZN4llvm15SmallVectorB*
.text._ZN4llvm15SmallVectorImplIN4mlir9AttributeEEa* .text._ZN4llvm15SmallVectorImplIPN4mlir7*
.text._ZN4llvm15SmallVectorImplISt4pairIjN4* .text._ZN4llvm15SmallVectorImplIjEa*
.text._ZN4llvm19SmallPtrSetImplBase1* .text._ZN4llvm19SmallPtrSetImplBase4*
.text._ZN4llvm23SmallVectorTemplateBaseINS_5* .text._ZN4llvm23SmallVectorTemplateBaseINS_7A*
.text._ZN4llvm3isaIJN4mlir1* .text._ZN4llvm5APInt11a* .text._ZN4llvm5APInt11l*
.text._ZN4llvm5APInt5* .text._ZN4llvm5APIntC* .text._ZN4llvm5APIntl*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_2cf8S*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith6*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith7R*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith7S*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJPN4mlir9OperationENS_8ArrayRefINS3_9AttributeEEERNS_15SmallVectorImplINS3_12OpFoldResultEEEEE8CallImplIKZNS3_2OpINS3_5arith8*
.text._ZN4llvm6detail18UniqueFunctionBaseINS_13LogicalResultEJRN4mlir10DiagnosticEEE8CallImplIZ3*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_2cf8S*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith7R*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith7S*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith8FPToS*
.text._ZN4llvm6detail18UniqueFunctionBaseIbJN4mlir6TypeIDEEE8CallImplIKZNS2_2OpINS2_5arith8S*
.text._ZN4llvm6detail9IEEEFloat10* .text._ZN4llvm6detail9IEEEFloat16*
.text._ZN4llvm6detail9IEEEFloat21* .text._ZN4llvm6detail9IEEEFloat24*
.text._ZN4llvm6detail9IEEEFloat3a* .text._ZN4llvm6detail9IEEEFloat8m* .text._ZN4mlir10DiagnosticD*
.text._ZN4mlir10DiagnosticlsEO* .text._ZN4mlir11e* .text._ZN4mlir12ElementsAttr14getN*
.text._ZN4mlir13NamedAttrList9* .text._ZN4mlir17D* .text._ZN4mlir18AttributeInterfaceINS_12*
.text._ZN4mlir18InFlightDiagnostic6*
.text._ZN4mlir18op_definition_impl11verifyTraitINS_17BranchOpInterface5TraitINS_2*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_2*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_5arith7R*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_5arith7S*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_5arith8FPToS*
.text._ZN4mlir18op_definition_impl12verifyTraitsIJNS_7OpTrait11ZeroRegionsINS_5arith8S*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_11ZeroResultsENS2_18AtLeastNSuccessorsILj1EE4ImplENS2_16AtLeastNOperandsILj1EE4ImplENS2_24AttrSizedOperandSegmentsENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_17BranchOpInterface5TraitENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS2_12IsTerminatorEE*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_10OneOperandENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_5arith22ArithFastMathInterface5TraitENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS2_25*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj2EE4ImplENS2_12OpInvariantsENS_19BytecodeOpInterface5TraitENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS_2*
.text._ZN4mlir18op_definition_impl8hasTraitIJNS_7OpTrait11ZeroRegionsENS2_9OneResultENS2_14OneTypedResultINS_4TypeEE4ImplENS2_14ZeroSuccessorsENS2_9NOperandsILj3EE4ImplENS2_12OpInvariantsENS_25ConditionallySpeculatable5TraitENS2_27AlwaysSpeculatableImplTraitENS_23MemoryEffectOpInterface5TraitENS_2*
.text._ZN4mlir20D* .text._ZN4mlir20com*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf8SwitchOpEE14i*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf8SwitchOpEE15*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf8SwitchOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf8SwitchOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_2cf8SwitchOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6NegFOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6NegFOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6NegFOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6NegFOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6ShLIOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6ShLIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6ShLIOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6ShLIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6SubIOpEE14*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6SubIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6SubIOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6SubIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith6XOrIOpEE17*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7RemSIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7RemSIOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7RemSIOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7RemSIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7ShRSIOpEE14i*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7ShRSIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7ShRSIOpEE2*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith7ShRSIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8FPToSIOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8FPToSIOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8FPToSIOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8FPToSIOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8SIToFPOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8SIToFPOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8SIToFPOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8SIToFPOpEE8*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8SelectOpEE16*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8SelectOpEE21g*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8SelectOpEE22*
.text._ZN4mlir23RegisteredOperationName5ModelINS_5arith8SelectOpEE8* .text._ZN4mlir24D*
.text._ZN4mlir24M* .text._ZN4mlir2OpINS_2cf8S* .text._ZN4mlir2OpINS_5arith7R*
.text._ZN4mlir2OpINS_5arith7S* .text._ZN4mlir2OpINS_5arith8FPToS* .text._ZN4mlir2OpINS_5arith8S*
.text._ZN4mlir2cf8SwitchOp15* .text._ZN4mlir2cf8SwitchOp20* .text._ZN4mlir2cf8SwitchOp21p*
.text._ZN4mlir2cf8SwitchOp22* .text._ZN4mlir2cf8SwitchOp6* .text._ZN4mlir5arith10ConstantOp11*
.text._ZN4mlir5arith10ConstantOp15* .text._ZN4mlir5arith10ConstantOp5b*
.text._ZN4mlir5arith6NegFOp16* .text._ZN4mlir5arith6NegFOp20* .text._ZN4mlir5arith6NegFOp25*
.text._ZN4mlir5arith6NegFOp4* .text._ZN4mlir5arith6ShLIOp16* .text._ZN4mlir5arith6ShLIOp20*
.text._ZN4mlir5arith6ShLIOp25* .text._ZN4mlir5arith6ShLIOp4* .text._ZN4mlir5arith6SubIOp16*
.text._ZN4mlir5arith6SubIOp20* .text._ZN4mlir5arith6SubIOp25* .text._ZN4mlir5arith6SubIOp4*
.text._ZN4mlir5arith6detail24* .text._ZN4mlir5arith6detail25R* .text._ZN4mlir5arith6detail25S*
.text._ZN4mlir5arith6detail26FPToS* .text._ZN4mlir5arith6detail26S* .text._ZN4mlir5arith7R*
.text._ZN4mlir5arith7ShRSIOp16* .text._ZN4mlir5arith7ShRSIOp20* .text._ZN4mlir5arith7ShRSIOp4*
.text._ZN4mlir5arith8FPToS* .text._ZN4mlir5arith8SIToFPOp1* .text._ZN4mlir5arith8SIToFPOp2*
.text._ZN4mlir5arith8SIToFPOp4* .text._ZN4mlir5arith8SelectOp1* .text._ZN4mlir5arith8SelectOp20*
.text._ZN4mlir5arith8SelectOp4* .text._ZN4mlir5arith8SelectOp6v* .text._ZN4mlir6Region9*
.text._ZN4mlir6detail15CallbackOstream1*
.text._ZN4mlir6detail19ElementsAttrIndexer18NonContiguousState14OpaqueIteratorINS_17DenseElementsAttr1*
.text._ZN4mlir6detail19ElementsAttrIndexer18NonContiguousState14OpaqueIteratorINS_17DenseElementsAttr20*
.text._ZN4mlir6detail20D* .text._ZN4mlir6detail23g*
.text._ZN4mlir6detail24TypedAttrInterfaceTraits5ModelINS_24*
.text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_5arith7R*
.text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_5arith7S*
.text._ZN4mlir6detail25InferTypeOpInterfaceTraitINS_5arith8*
.text._ZN4mlir6detail25ShapedTypeInterfaceTraits5ModelINS_10V*
.text._ZN4mlir6detail27ElementsAttrInterfaceTraits5ModelINS_24*
.text._ZN4mlir6detail30CastOpInterfaceInterfaceTraits5ModelINS_5arith8FPToS*
.text._ZN4mlir6detail30CastOpInterfaceInterfaceTraits5ModelINS_5arith8S* .text._ZN4mlir6detail31D*
.text._ZN4mlir6detail32BranchOpInterfaceInterfaceTraits5ModelINS_2cf8SwitchOpEE1*
.text._ZN4mlir6detail32BranchOpInterfaceInterfaceTraits5ModelINS_2cf8SwitchOpEE20*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6NegFOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6ShLIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith6SubIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith7RemSIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith7ShRSIOpEE17*
.text._ZN4mlir6detail35InferTypeOpInterfaceInterfaceTraits5ModelINS_5arith8SelectOpEE17*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_2cf8S*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_5arith7R*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_5arith8FPToS*
.text._ZN4mlir6detail38MemoryEffectOpInterfaceInterfaceTraits5ModelINS_5arith8SI*
.text._ZN4mlir7Builder11* .text._ZN4mlir8BoolAttr3* .text._ZN4mlir9OpBuilder6* .text._ZN4mlir9l*
.text._ZN5alloc11collections5btree6* .text._ZN5alloc3* .text._ZN6mel* .text._ZN6s*
.text._ZN73_$LT$shale_p* .text._ZN81* .text._ZN82_$LT$shale_hlsl..o*
.text._ZN84_$LT$shale_hlsl..ops..intrinsics..F* .text._ZN87_$LT$T*
.text._ZN87_$LT$shale_hlsl..ops..b* .text._ZN9shale_spv7* .text._ZNK4llvm17DominatorTreeBaseIN4*
.text._ZNK4llvm19S* .text._ZNK4llvm20* .text._ZNK4llvm5APInt13* .text._ZNK4llvm5APIntm*
.text._ZNK4llvm6detail9IEEEFloat2* .text._ZNK4llvm6detail9IEEEFloat7* .text._ZNK4llvm7APFloat16*
.text._ZNK4mlir10Di* .text._ZNK4mlir10ShapedType9* .text._ZNK4mlir12ElementsAttr13getV*
.text._ZNK4mlir12ElementsAttr15* .text._ZNK4mlir12ElementsAttr7* .text._ZNK4mlir14DictionaryAttr8g*
.text._ZNK4mlir16FileLineColRange11* .text._ZNK4mlir16FileLineColRange12getS*
.text._ZNK4mlir16FileLineColRange14* .text._ZNK4mlir17DenseElementsAttr12tryGetValuesIN4*
.text._ZNK4mlir17DenseElementsAttr12tryGetValuesINS_9T* .text._ZNK4mlir17DenseElementsAttr13*
.text._ZNK4mlir17DenseElementsAttr14* .text._ZNK4mlir17DenseElementsAttr17*
.text._ZNK4mlir17DenseElementsAttr18* .text._ZNK4mlir17DenseElementsAttr24*
.text._ZNK4mlir17DenseElementsAttr7* .text._ZNK4mlir17DenseElementsAttr9g* .text._ZNK4mlir18D*
.text._ZNK4mlir19MutableOperandRange5s* .text._ZNK4mlir4Type12isIntOrI* .text._ZNK4mlir4Type19*
.text._ZNK4mlir6detail17ElementsAttrTraitINS_2*
.text._ZNK4mlir6detail19ElementsAttrIndexer18NonContiguousState14OpaqueIteratorINS_17DenseElementsAttr18*
.text._ZNK4mlir6detail19ElementsAttrIndexer18NonContiguousState14OpaqueIteratorINS_17DenseElementsAttr20*
.text._ZNK4mlir6detail20* .text._ZNK4mlir7N* .text._ZNSt6vectorISt10unique_ptrIA*
.text._ZZN4mlir17constFoldBinaryOpINS_11IntegerAttrEN4llvm5APIntENS_2ub10PoisonAttrES1_S3_ZNS_5arith5*
.text._ZZN4mlir17constFoldBinaryOpINS_11IntegerAttrEN4llvm5APIntENS_2ub10PoisonAttrES1_S3_ZNS_5arith6*
.text._ZZN4mlir17constFoldBinaryOpINS_11IntegerAttrEN4llvm5APIntENS_2ub10PoisonAttrES1_S3_ZNS_5arith7S*
.text._ZZN4mlir17constFoldBinaryOpINS_9FloatAttrEN4llvm7APFloatENS_2ub10PoisonAttrES1_S3_ZNS_5arith6A*
.text._ZZN4mlir17constFoldBinaryOpINS_9FloatAttrEN4llvm7APFloatENS_2ub10PoisonAttrES1_S3_ZNS_5arith6M*
.text._ZZN4mlir5arith8S* .text.__fi* .text.mi_z* .text.mlirD* .text.mlirLocationFi*
.text.mlirLocationIsAFi*
)
} } INSERT BEFORE .text;
