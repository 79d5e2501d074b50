package shader

import (
	"math"
	"strings"
)

// arity is how many names follow a keyword on its line. Numbers need not be counted.
type arity int

const restOfLine arity = math.MaxInt

// arities makes a table from the keywords of each arity.
func arities(keywords map[arity]string) map[string]arity {
	table := map[string]arity{}
	for count, list := range keywords {
		for keyword := range strings.FieldsSeq(list) {
			table[keyword] = count
		}
	}
	return table
}

// The words that change only a surface's colour, light or sound, and never where it is
// drawn or what shows through it.
var (
	// toolPrefixes begin the words for editors and map compilers, which renderers skip.
	toolPrefixes = []string{"qer", "q3map", "xmap"}

	// shaderWords stand outside the stages.
	shaderWords = arities(map[arity]string{
		0: `nopicmip nomipmap nomipmaps nocompress allowcompress notc nofog noglfog nofiltering noshadows nofragment
			polygonoffset entitymergable novlcollapse parallax clamptime tesssize light surfacelight lightcolor sun
			fogparms fogvars skyfogvars waterfogvars lightgridmulamb lightgridmuldir imagemindimension imagemaxdimension
			glossexponent glossintensity offsetmappingscale dpshadow dpnoshadow dpnortlight dpmeshcollisions dppolygonoffset
			dpglossintensitymod dpglossexponentmod dprtlightambient smallestmipmapsize forceworldoutlines`,
		1:          "material sunshader normalmap bumpmap specularmap glowmap dpreflectcube dptransparentsort",
		restOfLine: "dpoffsetmapping description",
	})

	// imageWords give a stage the image that it draws.
	imageWords = arities(map[arity]string{
		1:          "map clampmap lightmap videomap diffusemap cubemap map16 map32 mapcomp mapnocomp",
		restOfLine: "animmap clampanimmap animclampmap oneshotanimmap animmapcomp animmapnocomp material",
	})

	// stageWords stand inside a stage. Those from "sin" on are the shapes of waves.
	stageWords = arities(map[arity]string{
		0: `depthwrite glow nopicmip clamp edgeclamp nearest linear highquality forcehighquality uncompressed
			specularexponent specularexponentmin specularexponentmax specularreflectance specularscale gloss roughness
			normalscale normalintensity parallaxdepth rawrgbgen linearrgbgen rawcolormap linearcolormap
			ssfademax ssfadescale ssvariance sshangdown ssanyangle ssfaceup sswind sswindidle ssvertskew ssfxduration ssfxgrow
			ssfxalpharange ssfxweather
			sin square triangle sawtooth inversesawtooth noise random`,
		1: "rgbgen tcgen texgen tcmod fog normalmap normalheightmap heightmap specularmap physicalmap glowmap",
		3: "normalformat",
	})

	// The arguments of "cull" that draw both sides, and the named arguments of "sort".
	bothSides  = []string{"none", "twosided", "disable"}
	sortOrders = strings.Fields(`sky environment opaque decal seethrough banner underwater additive nearest
		inside mid_inside middle mid_outside outside far medium close almostnearest`)
)
