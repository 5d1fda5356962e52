textures/station/culvert_fog
{
	qer_editorimage textures/station/tiles
	qer_trans 0.3
	surfaceparm fog
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	fogParms ( 0.08 0.26 0.22 ) 760
}

textures/station/pit_fog
{
	qer_editorimage textures/station/tiles
	qer_trans 0.3
	surfaceparm fog
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	fogParms ( 0.14 0.62 0.48 ) 260
}
