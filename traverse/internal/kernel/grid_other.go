//go:build !(amd64 || arm64) || purego

package kernel

var (
	stepVector           = stepPortable
	fetchVector          = fetchPortable
	siftVector           = siftPortable
	loadVector           = loadPortable
	boundVector          = boundPortable
	spreadVector         = spreadPortable
	snapVector           = snapPortable
	surveyVector         = surveyPortable
	trianglesVector      = trianglesPortable
	discsVector          = discsPortable
	fillSpansVector      = fillSpansPortable
	dimSpansVector       = dimSpansPortable
	projectVector        = projectPortable
	viewVector           = viewPortable
	outlineVector        = outlinePortable
	enlistVector         = enlistPortable
	scanVector           = scanPortable
	coverTrianglesVector = coverTrianglesPortable
	coverDiscsVector     = coverDiscsPortable
	chordsVector         = chordsPortable
	transmitVector       = transmitPortable
	accrueVector         = accruePortable
	faceVector           = facePortable
	litVector            = litPortable
	keepVector           = keepPortable
	ovalVector           = ovalPortable
	storeVector          = storePortable
	boundShadeVector     = boundShadePortable
	shadowVector         = shadowPortable
	drapeVector          = drapePortable
	integrateVector      = integratePortable
)

func prefetchVector(*int32) {}
